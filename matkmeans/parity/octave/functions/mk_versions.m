function reply = mk_versions()
  installed = pkg('list', 'statistics');
  reply = {version(), installed{1}.version};
end
