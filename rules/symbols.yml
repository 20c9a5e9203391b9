# What a stub is. A function is one if each of its statements matches a pattern here.
facts:
  stub_table:
    description: For each language, what the statements of a function that is not yet written look like
    data:
      marker: '\b(?:TODO|FIXME|XXX)\b|(?i:^\W*(?:todo|fixme|stub)\b|["''](?:todo|stub)\b|\b(?:not |un)(?:yet )?implemented|implement (?:me|this|later))'
      token: >-
        (?:return )?(?:Ok\()?(?:(?:-?[0-9.]+|"[^"]*"|'[^']*'|:\w+|[tT]rue|[fF]alse|nil|null|None|[\w.\[\]]*\{ ?\}|\[\]|vec!\[\]|\w+::(?:new|default)\(\)|\(\))(?:, )?)+\)?|(?:print\w*|puts|echo|console\.\w+|(?:log|logger|logging|fmt|IO|System\.out|Console)\.\w+)!?[ (].*
      languages:
        python:
          idle: 'pass|\.\.\.|return(?: None)?|del [\w, ]+'
          unwritten: 'raise NotImplemented(?:Error)?\b.*|assert False, .*(?i:implement|todo).*'
          raises: 'raise .*|abort\(.*'
          preamble: 'from __future__ import .*|__all__ = \[\]'
          import: '(?:from \S+ )?import .*|__all__ = .*'
          is_abstract: '@(?:\w+\.)?(?:abstract\w+|overload|group)\b|class \w+(?:\[.*\])?\(.*\b(?:Protocol|ABC|ABCMeta)\b'
        javascript: &script
          idle: 'return(?: (?:null|undefined)(?: as \w+)?)?|null|undefined|void \w+'
          unwritten: 'throw (?:new )?NotImplemented\w*\b.*'
          raises: 'throw .*|(?:return )?(?:Promise\.reject\(|\w+\.(?:status|code)\(501\)).*'
          preamble: 'export (?:default )?\{ ?\}|module\.exports = \{ ?\}|#!.*'
          import: 'import .*|export (?:type )?[*{].*|module\.exports = .*|(?:const|let|var) .* = require\(.*'
          is_abstract: 'constructor\([^)]*\b(?:private|public|protected|readonly)\b|private constructor|^abstract class'
        typescript: *script
        tsx: *script
        go:
          idle: 'return(?: nil(?:, nil)*)?|_ = \w+'
          unwritten: 'panic\((?:""|nil)\)'
          raises: 'panic\(.*|return .*(?:errors\.New|fmt\.Errorf)\(.*|http\.Error\(.*'
          preamble: 'package \w+'
          import: 'import .*'
        rust:
          idle: 'return|\(\)|None|Ok\(\(\)\)|let _ = .*'
          unwritten: '(?:return )?(?:todo|unimplemented)!.*'
          raises: '(?:panic|unreachable|bail)!.*|(?:return )?Err\(.*'
          preamble: '#!\[.*'
          import: '(?:pub(?:\(\w+\))? )?(?:use|mod \w+$|extern crate).*|#\[.*'
        java:
          idle: 'return(?: null)?|null'
          unwritten: 'throw new (?:NotImplemented\w*|UnsupportedOperationException\(\)).*'
          raises: 'throw .*'
          preamble: 'package [\w.]+'
          import: 'import .*'
          is_abstract: '(?:private|protected) [A-Z]\w*\(\)|\binterface\b'
        csharp:
          idle: '(?:return ?)?(?:null!?|default!?|Task\.CompletedTask)?'
          unwritten: 'throw new (?:System\.)?NotImplementedException\b.*'
          raises: 'throw .*'
          preamble: 'namespace [\w.]+(?: ?\{ ?\})?'
          import: '(?:global )?using .*'
          is_abstract: '\bvirtual\b|(?:private|protected) [A-Z]\w*\(\)|\)\s*:\s*(?:base|this) ?\('
        ruby:
          idle: 'nil|return(?: nil)?'
          unwritten: '(?:raise|fail)[ (]NotImplementedError\b.*'
          raises: '(?:raise|fail)\b.*'
          import: 'require(?:_relative)?\b.*'
        php:
          idle: 'return(?: null)?'
          unwritten: 'throw new \\?(?:\w+\\)*NotImplemented\w*\b.*'
          raises: 'throw .*|die\(.*'
          preamble: '<\?php|\?>|declare\(.*|namespace [\w\\]+'
          import: '(?:use|require|include)\w* .*'
          is_abstract: '__construct\([^)]*\b(?:private|public|protected|readonly)\b|private function __'
        elixir:
          idle: 'nil'
          unwritten: ':(?:not_implemented|todo)|\{:error, :not_implemented\}'
          raises: '(?:raise|throw)\b.*'
          preamble: '@(?:moduledoc|doc|spec|impl)\b.*'
          import: '(?:alias|import|require) .*'

  hollowing:
    description: How a challenge makes functions return nothing, and which it leaves so that the program still starts
    data:
      wiring: >-
        \b(?:FastAPI|Flask|APIRouter|Blueprint|Starlette|\w*HTTPServer|TCPServer|make_server|express|[Ff]astify|Hono|Koa|Router|createServer|NewServeMux|NewRouter|ListenAndServe\w*|HandleFunc|HandlerFunc|serve_forever|uvicorn\.run|http\.Serve|Bun\.serve|axum::serve|Router::new|HttpServer::new|SpringApplication\.run)\(|\.listen\(|\.(?:get|post|put|patch|delete|use|route|GET|POST|Get|Post)\(\s*["'`]/[^"'`]*["'`], *(?:FUNCTION|[\w.]+[,)])
      handler_parameters: [req, res, request, response, reply, ctx, c, w, event]
      endings: {next: "()", res: "?.end?.()", response: "?.end?.()", reply: "?.send?.()", done: "()", callback: "()", cb: "()"}
      nothing:
        rust:
          "": '(?:\(\))?'
          "Default::default()": 'bool|char|[iuf][0-9]+|[iu]size|String|PathBuf|&(?:''\w+ )?(?:str|\[[^;]*\])|(?:Option|Vec|VecDeque|(?:Hash|BTree)(?:Map|Set))<.*>'
          "Ok(Default::default())": '(?:\w+::)*Result(?:<(?:\(\)|bool|[iuf][0-9]+|[iu]size|String|(?:Option|Vec|(?:Hash|BTree)(?:Map|Set))<.*>)(?:, .*)?>)?'
        java: {"": void, "false": boolean, "0": 'byte|short|int|long|float|double|char', "null": '.+'}
        php: {"": void, "null": '(?:mixed|\?.*|.*\bnull\b.*)?', "false": bool, "0": 'int|float', "''": string, "[]": 'array|iterable'}
