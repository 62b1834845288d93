- id: assert-tidy
  name: assert-tidy
  description: Refuse asserts that release builds drop, in library code
  entry: assert-tidy check
  language: python
  require_serial: true

- id: assert-tidy-fix
  name: assert-tidy fix
  description: Rewrite asserts that release builds drop, in library code
  entry: assert-tidy fix
  language: python
  files: '(?i)\.(c|cc|cpp|cxx|c\+\+|cppm|ixx|cu|h|hh|hpp|hxx|h\+\+|cuh|inc|inl|ipp|tcc|tpp|txx)$'
  require_serial: true
