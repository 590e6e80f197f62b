function __mk_follow_path__ ()
  % Have Python copy the files that can now be reached, and let the copies stand in for them.
  [stale, scripts] = __mk_ask__ ('follow_path', pwd (), strsplit (path (), pathsep ()));
  for name = stale'
    clear ('-f', name{1});
  end
  for i = 1:2:numel (scripts)
    autoload (scripts{i:i + 1});
  end
  rehash ();
  __mk_bind__ ();
end
