function replies = mk_batch(requests)
  % Run each {function name, arguments} of a batch.
  replies = cellfun(@(request) feval(request{1}, request{2}{:}), requests, 'UniformOutput', false);
end
