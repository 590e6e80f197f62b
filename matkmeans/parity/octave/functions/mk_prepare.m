function X = mk_prepare(X, distance)
  % The rows in the space of the centres.
  if strcmp(distance, 'correlation')
    X = X - sum(X, 2) / columns(X);
  end
  if any(strcmp(distance, {'cosine', 'correlation'}))
    X = X ./ sqrt(sum(X .* X, 2));
  end
end
