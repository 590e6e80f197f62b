function __mk_bind__ ()
  % Define each rewritten function that is not defined, as after `clear all`.
  % Only a function defined in this way comes before the original in the working folder.
  folder = [getenv('MATKMEANS_RUN_FOLDER'), '/bindings/'];
  for file = readdir (folder)(3:end)'
    name = file{1}(1:end - 2);
    if (! strcmp (__which__ (name).type, 'command-line function'))
      clear ('-f', ['__mk_*_', name]);  % the copy's persistent variables go too
      source ([folder, file{1}]);
    end
  end
end
