- name: Python, by hand
  files:
    app.py: |
      import os
      from os import environ, getenv
      # os.environ["IN_COMMENT"]
      note = 'os.environ["IN_STRING"]'
      a = os.environ["INDEXED"]
      b = connect(os.getenv("USED"))
      c = int(os.environ.get("PORT", 8000))
      d = getenv("OR_ELSE") or "north"
      e = os.getenv(key="KEYWORD", default="k")
      f = os.environ["GUARDED"] if "GUARDED" in os.environ else None
      g = os.getenv("FLAG") == "1"
      later = environ.get("TESTED_LATER")
      if later is not None:
          use(later)
      checked = os.environ.get("CHECKED", "")
      if not checked:
          raise RuntimeError("unset")
      if "ABSENT" not in os.environ:
          sys.exit(1)
      try:
          h = os.environ["CAUGHT"]
      except KeyError:
          h = 1
      os.environ["WRITTEN"] = "1"
      i = f"{os.environ['IN_F_STRING']}"
      j = os.environ[
          "WRAPPED"
      ]
      k = os.getenv("FIRST", os.getenv("SECOND"))
      if (walrus := os.getenv("WALRUS")):
          use(walrus)
      home = os.environ["HOME"]
  required: INDEXED USED CHECKED ABSENT IN_F_STRING WRAPPED
  optional: PORT=8000 OR_ELSE=north KEYWORD=k GUARDED FLAG TESTED_LATER CAUGHT FIRST SECOND WALRUS
- name: names in constants, lists and helpers
  files:
    names.py: "FAR_NAME = 'FROM_AFAR'"
    util.py: |
      def need(label, name):
          return os.environ[name]
      def insist(name, why):
          return os.getenv(name) or sys.exit(why)
      def maybe(name):
          return os.getenv(name) or None
      def dump():
          return {key: os.environ[key] for key in os.environ}
    app.py: |
      NEAR = "FROM_NEARBY"
      REQUIRED = ["LISTED_A", "LISTED_B"]
      os.environ[NEAR], os.environ[names.FAR_NAME]
      missing = [name for name in REQUIRED if not os.getenv(name)]
      for name in ("LOOPED_A", "LOOPED_B"):
          use(os.environ[name])
      util.need("the database", "VIA_HELPER"), maybe("VIA_MAYBE"), insist("VIA_INSIST", "the queue needs it")
  required: FROM_NEARBY FROM_AFAR LISTED_A LISTED_B LOOPED_A LOOPED_B VIA_HELPER VIA_INSIST
  optional: VIA_MAYBE
- name: pydantic-settings
  files:
    settings.py: |
      from pydantic_settings import BaseSettings, SettingsConfigDict
      class Item(BaseModel):
          title: str
      class Settings(BaseSettings):
          model_config = SettingsConfigDict(env_prefix="app_")
          _cache: dict
          LIMIT: ClassVar[int]
          database_url: str  # default = none
          workers: int = 4
          region: str | None = None
          hosts: list[str] = []
          stripe: str = Field(alias="STRIPE_ACCOUNT")
          mail: str = Field(..., description="who sends")
          level: str = Field("info", validation_alias="LOG_LEVEL")
          size: int = Field(default=3, ge=1)
          noted: Annotated[str, Field(min_length=1)]
          def url(self):
              local: str = "a"
      class Child(Settings):
          extra: str
      class Plain(BaseSettings):
          bare: str
      class Old(BaseSettings):
          named: str = Field(env="OLD_NAME")
          field: str
          class Config:
              env_prefix = "V1_"
  required: APP_DATABASE_URL STRIPE_ACCOUNT APP_MAIL APP_NOTED APP_EXTRA BARE OLD_NAME V1_FIELD
  optional: APP_WORKERS=4 APP_REGION APP_HOSTS LOG_LEVEL=info APP_SIZE=3
- name: django-environ, environs and decouple
  files:
    a.py: |
      import environ
      env = environ.Env(DEBUG=(bool, False))
      env("DEBUG"), env("SITE_NAME"), env.int("POOL", default=5), env.db("MAIN_DB"), env.list("HOSTS", cast=str)
      cache = env.cache()
      main = env.db()
    b.py: "from environs import Env\nenv = Env()\nenv.str('TEAM'), env.bool('VERBOSE', False)"
    c.py: "from decouple import config\nconfig('MAIL_HOST'), config('MAIL_PORT', default=25, cast=int), config('RETRIES', cast=int)"
    d.py: "config('NOT_A_VARIABLE')"
  required: SITE_NAME MAIN_DB HOSTS TEAM MAIL_HOST RETRIES DATABASE_URL CACHE_URL
  optional: DEBUG=False POOL=5 VERBOSE=False MAIL_PORT=25
- name: JavaScript, by hand
  files:
    a.js: |
      // process.env.IN_COMMENT
      const note = "process.env.IN_STRING";
      const {STRIPE_ACCOUNT, RENAMED: other, SIZE = 5, BOTH: both = "b", ASKED, ...rest} = process.env;
      if (ASKED) use(ASKED);
      connect(process.env.PLAIN, process.env["INDEXED"], `${process.env.IN_TEMPLATE}`);
      const port = Number(process.env.PORT) || 3000;
      const zone = process.env.ZONE
        // a comment between
        ?? "north";
      const list = process.env.LIST?.split(",");
      const mode = process.env.PICKED ? process.env.PICKED : "fast";
      if (!process.env.CHECKED) throw new Error("unset");
      if (!process.env.ONE || !process.env.TWO) { console.error("unset"); process.exit(1); }
      if (process.env.CRASH) throw new Error("asked for");
      process.env.WRITTEN = "1";
      delete process.env.DELETED;
      process.env.hasOwnProperty("OWNED");
      const e = process.env;
      use(e.ALIASED, options.url || process.env.LAST_RESORT, config.env.NOT_A_VARIABLE);
      ["EACH_A", "EACH_B"].forEach((name) => use(process.env[name]));
      Object.keys(process.env).map((name) => process.env[name]);
  required: STRIPE_ACCOUNT RENAMED PLAIN INDEXED IN_TEMPLATE CHECKED ONE TWO ALIASED EACH_A EACH_B
  optional: SIZE=5 BOTH=b ASKED PORT=3000 ZONE=north LIST PICKED=fast CRASH OWNED LAST_RESORT
- name: TypeScript, Vite, Deno and SvelteKit
  files:
    a.ts: |
      import {env} from "node:process";
      import {FROM_KIT} from "$env/static/private";
      const {CAST} = process.env as Env;
      function demand(name: string): string {
        const value = process.env[name];
        if (value === undefined) throw new Error(name);
        return value;
      }
      use(process.env.BANG!, env.IMPORTED as string, Deno.env.get("DENO_ONE"), demand("VIA_HELPER"));
      const size = parseInt(process.env.SIZE ?? "10", 10);
    b.tsx: "export const A = () => <a href={import.meta.env.VITE_LINK}>{import.meta.env.DEV && import.meta.env.VITE_NOTE}</a>;"
    next.config.js: "const nextConfig = {env: {builtIn: version}};"
    page.js: use(process.env.builtIn)
    c.vue: "<template><p>process.env.IN_MARKUP</p></template>\n<script setup lang=\"ts\">\nuse(import.meta.env.VITE_IN_VUE)\n</script>"
    d.svelte: "<script>let a = 1</script>\n<a href={import.meta.env.VITE_IN_SVELTE}>a</a>"
  required: FROM_KIT CAST BANG IMPORTED DENO_ONE VIA_HELPER VITE_LINK VITE_IN_VUE VITE_IN_SVELTE
  optional: SIZE=10 VITE_NOTE builtIn
- name: envalid, zod, t3-env, Joi and NestJS
  files:
    a.js: "import {cleanEnv, str, port} from 'envalid';\ncleanEnv(process.env, {VALID: str(), VALID_PORT: port({default: 80}), IN_DEV: str({devDefault: 'a'})});"
    b.ts: |
      export const env = createEnv({
        server: {T3_URL: z.string().url(), T3_MAYBE: z.string().optional(), T3_SIZE: z.coerce.number().default(3)},
        runtimeEnv: {T3_URL: process.env.T3_URL, T3_MAYBE: process.env.T3_MAYBE, T3_SIZE: process.env.T3_SIZE},
      });
    c.ts: "const Row = z.object({NOT_A_VARIABLE: z.string()});"
    d.ts: "ConfigModule.forRoot({validationSchema: Joi.object({JOI_HOST: Joi.string().required(), JOI_PORT: Joi.number().default(1), JOI_ANY: Joi.string()})});"
    e.ts: |
      class A {
        constructor(private configService: ConfigService) {}
        run() {
          use(this.configService.get<string>("NEST_URL"), this.configService.get("JOI_PORT"), this.configService.get("app.name"));
          use(this.configService.getOrThrow("NEST_NEED", {infer: true}), this.configService.get("NEST_SOFT", "s"));
        }
      }
    f.ts: |
      import {IsOptional, IsString} from "class-validator";
      class EnvironmentVariables {
        @IsString()
        CLASS_HOST: string;
        @IsOptional()
        CLASS_NOTE: string;
      }
  required: VALID IN_DEV T3_URL JOI_HOST NEST_URL NEST_NEED CLASS_HOST
  optional: VALID_PORT=80 T3_MAYBE T3_SIZE=3 JOI_PORT=1 JOI_ANY NEST_SOFT=s CLASS_NOTE
- name: Go, by hand
  files:
    main.go: |
      package main
      const nameOfZone = "ZONE"
      // os.Getenv("IN_COMMENT")
      func setting(key, fallback string) string {
      	if value, ok := os.LookupEnv(key); ok {
      		return value
      	}
      	return fallback
      }
      func must(key string) string {
      	if value := os.Getenv(key); value != "" {
      		return value
      	}
      	panic(key)
      }
      func main() {
      	open(os.Getenv("USED"), os.Getenv(nameOfZone), setting("LEVEL", "info"), must("VIA_HELPER"))
      	port := os.Getenv("PORT")
      	if port == "" {
      		port = "8080"
      	}
      	checked, ok := os.LookupEnv("CHECKED")
      	if !ok {
      		log.Fatal("unset")
      	}
      	size, err := strconv.Atoi(os.Getenv("SIZE"))
      	if err != nil {
      		size = 3
      	}
      	use(cmp.Or(os.Getenv("EITHER"), "a"), os.Getenv("FLAG") == "true")
      }
  required: USED ZONE VIA_HELPER CHECKED
  optional: LEVEL=info PORT=8080 SIZE EITHER=a FLAG
- name: caarlos0/env
  files:
    config.go: |
      package config
      type Database struct {
      	Host string `env:"HOST,notEmpty"`
      }
      type Config struct {
      	URL  string `env:"URL,required"`
      	Port int    `env:"PORT" envDefault:"3000"`
      	Note string `json:"note" env:"NOTE"`
      	Skip string `json:"skip"`
      	DB   Database `envPrefix:"DB_"`
      	Mail struct {
      		From string `env:"FROM,required"`
      	} `envPrefix:"MAIL_"`
      }
  required: URL DB_HOST MAIL_FROM
  optional: PORT=3000 NOTE
- name: envconfig, with its prefix in another file
  files:
    main.go: "package main\nfunc main() { envconfig.Process(\"ferry\", &spec) }"
    spec.go: |
      package main
      type Spec struct {
      	Port     int    `default:"80"`
      	MainHost string `split_words:"true" required:"true"`
      	Other    string `envconfig:"BERTH" required:"true"`
      }
  required: FERRY_MAIN_HOST FERRY_BERTH
  optional: FERRY_PORT=80
- name: viper
  files:
    main.go: |
      package main
      func main() {
      	viper.SetEnvPrefix("app")
      	viper.AutomaticEnv()
      	viper.SetDefault("port", 80)
      	viper.BindEnv("zone", "HARBOUR_ZONE")
      	use(viper.GetString("db.url"), viper.GetInt("port"))
      }
  required: APP_DB_URL
  optional: APP_PORT=80 HARBOUR_ZONE
- name: Rust, by hand
  files:
    src/main.rs: |
      // env::var("IN_COMMENT")
      fn main() -> Result<()> {
          let a = std::env::var("TRIED")?;
          let b = env::var("EXPECTED").expect("unset");
          let c = env::var("PORT")
              .unwrap_or_else(|_| "3000".to_string());
          let d = env::var("PANICS").unwrap_or_else(|_| panic!("unset"));
          let e = env::var("MAYBE").ok();
          if let Ok(value) = env::var("IF_LET") { run(value) }
          let Ok(f) = env::var("LET_ELSE") else { bail!("unset") };
          let g = match env::var("MATCHED") { Ok(value) => value, Err(_) => "m".into() };
          let h = env::var("MAPPED").map(PathBuf::from).context("unset")?;
          println!("{} env::var(\"IN_STRING\")", env::var("IN_MACRO").unwrap());
          let i = (env!("BUILT_IN"), option_env!("MAYBE_BUILT_IN"), env!("CARGO_PKG_NAME"), env::var_os("RAW"));
      }
  required: TRIED EXPECTED PANICS LET_ELSE MAPPED IN_MACRO BUILT_IN
  optional: PORT=3000 MAYBE IF_LET MATCHED=m MAYBE_BUILT_IN RAW
- name: clap and envy
  files:
    src/cli.rs: |
      #[derive(Parser)]
      struct Cli {
          /// Where the data is
          #[arg(long, env)]
          database_url: String,
          #[arg(long, env = "LISTEN", default_value_t = 8080)]
          port: u16,
          #[arg(long, env = "LABEL")]
          label: Option<String>,
          #[arg(long)]
          env_file: String,
      }
    src/config.rs: |
      #[derive(Deserialize)]
      pub struct Config {
          pub queue_url: String,
          #[serde(default = "three")]
          pub retries: u8,
          pub note: Option<String>,
      }
      #[derive(Deserialize)]
      pub struct Row { pub id: u8 }
    src/main.rs: "fn main() { let config = envy::prefixed(\"APP_\").from_env::<config::Config>().unwrap(); }"
  required: DATABASE_URL APP_QUEUE_URL
  optional: LISTEN=8080 LABEL APP_RETRIES APP_NOTE
- name: Java, Kotlin and Spring
  files:
    src/main/java/com/example/App.java: |
      class App {
        // System.getenv("IN_COMMENT")
        @Value("${ANNOTATED}") String a;
        @Value("${SOFT:s}") String b;
        @Value("${app.name}") String c;
        void run() {
          open(System.getenv("USED"), System.getenv().getOrDefault("PORT", "8080"));
          String zone = Optional.ofNullable(System.getenv("ZONE")).orElse("north");
          String later = System.getenv("LATER");
          if (later != null) use(later);
          String checked = System.getenv("CHECKED");
          if (checked == null || checked.isBlank()) { throw new IllegalStateException(); }
        }
      }
    src/main/kotlin/App.kt: |
      // System.getenv("IN_COMMENT")
      val a = System.getenv("KT_USED")
      val b = System.getenv("KT_SOFT") ?: "k"
      val c = System.getenv("KT_THROWS") ?: throw Error()
    src/main/resources/application.yml: "# ${IN_COMMENT}\nurl: ${DB_URL}\npool: ${POOL:5}\nblank: ${BLANK:}\nname: ${app.name}"
  required: ANNOTATED USED CHECKED KT_USED KT_THROWS DB_URL
  optional: SOFT=s PORT=8080 ZONE=north LATER KT_SOFT=k POOL=5 BLANK
- name: C#
  files:
    Program.cs: |
      // Environment.GetEnvironmentVariable("IN_COMMENT")
      Open(Environment.GetEnvironmentVariable("USED"), builder.Configuration["REDIS_ADDR"], builder.Configuration["Logging:Level"]);
      var port = Environment.GetEnvironmentVariable("PORT") ?? "80";
      var need = Environment.GetEnvironmentVariable("THROWS") ?? throw new Exception();
      var later = Environment.GetEnvironmentVariable("LATER");
      if (!string.IsNullOrEmpty(later)) { Use(later); }
      var size = config.GetValue<int>("SIZE", 3);
    Other.cs: |
      Open(Environment.GetEnvironmentVariable("OF_PROCESS", EnvironmentVariableTarget.Process));
      var a = Environment.GetEnvironmentVariable("SOFT", EnvironmentVariableTarget.Process) ?? "s";
  required: USED REDIS_ADDR THROWS OF_PROCESS
  optional: PORT=80 LATER SIZE=3 SOFT=s
- name: Ruby and ERB
  files:
    config/puma.rb: |
      # ENV["IN_COMMENT"]
      limit = ENV["LIMIT"].present? ? ENV["LIMIT"].to_i : 100
      connect ENV["USED"], ENV.fetch("FETCHED")
      threads ENV.fetch("THREADS") { 5 }
      port ENV.fetch("PORT", 3000)
      ENV.fetch("RAISES") { raise "unset" }
      zone = ENV["ZONE"].presence || "north"
      pidfile ENV["PIDFILE"] if ENV["PIDFILE"]
      abort "unset" unless ENV["CHECKED"]
      raise "unset" if ENV["BLANK"].blank?
      use ENV["KEYED"] if ENV.key?("KEYED")
      ENV["FILLED"] ||= "a"
      list = ENV["LIST"]&.split(",")
      %w[WORD_A WORD_B].each { |name| ENV.fetch(name) }
    config/database.yml: |
      # url: <%= ENV["IN_COMMENT"] %>
      pool: <%= ENV.fetch("POOL") { 5 } %>
      host: <%= ENV["DB_HOST"] %>
  required: USED FETCHED RAISES CHECKED BLANK WORD_A WORD_B DB_HOST
  optional: LIMIT=100 THREADS=5 PORT=3000 ZONE=north PIDFILE KEYED FILLED LIST POOL=5
- name: PHP, Laravel and Symfony
  files:
    a.php: |
      <?php
      // getenv('IN_COMMENT')
      open(getenv('USED'), $_ENV['GLOBAL'], env('APP_NAME'), env('APP_ZONE', 'north'));
      $port = getenv('PORT') ?: 80;
      $soft = $_ENV['SOFT'] ?? 's';
      if (isset($_ENV['ASKED'])) { use_it($_ENV['ASKED']); }
      if (getenv('CHECKED') === false) { throw new Exception(); }
      $dotenv->required(['LISTED_A', 'LISTED_B']);
    config/packages/db.yaml: "url: '%env(resolve:DB_URL)%'\nsoft: '%env(default::MAYBE)%'\n# '%env(IN_COMMENT)%'"
  required: USED GLOBAL CHECKED LISTED_A LISTED_B DB_URL
  optional: APP_NAME APP_ZONE=north PORT=80 SOFT=s ASKED MAYBE
- name: Elixir
  files:
    config/runtime.exs: |
      # System.get_env("IN_COMMENT")
      url = System.get_env("RAISES") ||
        raise "unset"
      config :app, a: System.fetch_env!("DEMANDED"), b: System.get_env("USED"), port: String.to_integer(System.get_env("PORT") || "4000")
      size = System.get_env("SIZE", "10") |> String.to_integer()
      if System.get_env("SERVER"), do: start()
      six = System.get_env("IPV6") in ~w(true 1)
      piped = "PIPED" |> System.fetch_env!()
      unless System.get_env("CHECKED") do
        raise "unset"
      end
      case System.get_env("CASED") do
        nil -> :ok
        value -> use(value)
      end
      Application.get_env(:app, :NOT_A_VARIABLE)
  required: RAISES DEMANDED USED PIPED CHECKED
  optional: PORT=4000 SIZE=10 SERVER IPV6 CASED
- name: Prisma
  files: {prisma/schema.prisma: "datasource db {\n  url = env(\"DATABASE_URL\")\n  // shadow = env(\"IN_COMMENT\")\n}"}
  required: DATABASE_URL
- name: tests, examples and scripts do not count, but a folder of the application may have such a name
  files:
    tests/a.py: "os.environ['IN_TESTS']"
    scripts/a.py: "os.environ['IN_SCRIPTS']"
    examples/one/src/docs/a.py: "os.environ['IN_EXAMPLES']"
    a.test.js: use(process.env.IN_TEST_FILE)
    app/docs/page.js: use(process.env.IN_A_PAGE)
  required: IN_A_PAGE
- name: what cannot be examined is a doubt only where it may read a variable
  files:
    broken.py: "x = '''\nos.environ['HIDDEN']"
    broken_but_read.js: "use(process.env.STILL_FOUND);\nfunction ("
    valid_but_rejected.tsx: "const {STILL_FOUND} = process.env;\nconst a = <a href=\"?a=1&b;c\" />;"
    nul.js: "// \0\nuse(process.env.AFTER_NUL);"
    broken_and_quiet.py: "def f(:"
    main.swift: "let a = 1\nlet b = ProcessInfo.processInfo.environment[\"A_B\"]"
    quiet.c: "/* the environment is calm */ int main() { getenv(\"HOME\"); }"
    computed.js: "\n\nconnect(process.env[`${region}_URL`]);"
    computed_but_optional.js: "connect(process.env[`${region}_URL`] ?? 'a');"
  required: STILL_FOUND AFTER_NUL
  doubts: broken.py:1 main.swift:2 computed.js:3
- name: no default that may be a secret is kept
  files:
    compose.yml: |
      services:
        a:
          image: "a:${TAG:-1.27-alpine3.20}"
          command: [redis-server, --requirepass, "${CACHE:-tulip}", "--dir", "${DIR:-/var/data}"]
          entrypoint: mysql -p${MY:-tulip}
          ports: ["${WEB:-8080}:80"]
          environment:
            A: ${STRIPE:-sk_live_short}
            B: ${DB_PW:-tulip}
            C: ${DB_PASSWORD:-${NESTED:-tulip}}
            D: postgres://${DB_USER:-app}:${DB_WORD:-tulip}@db:${DB_PORT:-5432}/${DB_NAME:-app}
            E: ${URL:-postgres://app:tulip@db/app}
            F: ${RANDOM_LOOKING:-q7Zt0bVn} ${HEX:-0a1b2c3d4e5f}
            G: ${HOOK:-https://hooks.slack.com/services/T0/B0/x} ${SITE:-https://app.example.com/v1}
            POSTGRES_PASSWORD: ${PG:-tulip}
            H: ${dbPass:-tulip} ${APIKEY:-tulip}
    a.py: |
      password = os.getenv("LOGIN", "tulip")
      zone = os.getenv("ZONE", "eu-west-1")
      a = os.getenv("ID", "123e4567-e89b-12d3-a456-426614174000")
  optional: >-
    TAG=1.27-alpine3.20 CACHE DIR=/var/data MY WEB=8080 STRIPE DB_PW DB_PASSWORD NESTED DB_USER=app DB_WORD DB_PORT=5432 DB_NAME=app
    URL RANDOM_LOOKING HEX HOOK SITE=https://app.example.com/v1 PG dbPass APIKEY LOGIN ZONE=eu-west-1 ID
- name: the environment under other names
  files:
    a.py: |
      import os as _os
      from os import environ as variables, getenv as lookup
      e = os.environ
      use(e["ALIASED"], e.get("ALIASED_GET", 1), variables["IMPORTED_AS"], lookup("LOOKED_UP"), _os.environ["MODULE_AS"])
    wsgi.py: "def app(environ, start):\n    return environ['PATH_INFO']"
    a.ts: |
      const {env: {NESTED}} = process;
      use(process["env"].BRACKETED, (process.env as any).CAST, globalThis.process.env.GLOBAL, process.env?.CHAINED);
      const a = process.env.THROWN ?? (() => { throw new Error(); })();
    a.rb: 'use ::ENV["SCOPED"], ENV.values_at("AT_ONE", "AT_TWO")'
    src/lib.rs: |
      lazy_static! { static ref A: String = std::env::var("LAZY").unwrap(); }
      #[cfg(test)]
      mod tests { fn a() { std::env::var("IN_TESTS").unwrap(); } }
  required: ALIASED IMPORTED_AS LOOKED_UP MODULE_AS NESTED BRACKETED CAST GLOBAL CHAINED THROWN SCOPED AT_ONE AT_TWO LAZY
  optional: ALIASED_GET=1
- name: viper with a file of settings, set up elsewhere
  files:
    main.go: "package main\nfunc main() { viper.AutomaticEnv(); viper.ReadInConfig() }"
    db.go: "package main\nfunc open() { connect(viper.GetString(\"db.url\")) }"
  optional: DB_URL
