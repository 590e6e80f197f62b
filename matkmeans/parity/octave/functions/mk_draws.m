function reply = mk_draws(X, distance, state, count)
  % What a seeding works from: {the prepared rows, the next COUNT uniforms after STATE}.
  rand('twister', state);
  reply = {mk_prepare(X, distance), rand(count, 1)};
end
