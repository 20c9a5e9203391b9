- name: secrets in the forms that configuration has
  only: [secrets]
  found:
    appsettings.json: '{"ConnectionStrings": {"Db": "Server=db.corp.net;User Id=app;Password=‹key›;"}}'
    odbc.ini: "dsn = DRIVER={SQL Server};UID=app;PWD=‹key›;"
    bus.json: '{"Bus": "Endpoint=sb://a.corp.net/;SharedAccessKeyName=app;SharedAccessKey=‹key›="}'
    jdbc.properties: "url=jdbc:postgresql://db.corp.net/app?user=app&password=‹key›&ssl=true\n"
    spring.properties: "spring.datasource.password=${DB_PASSWORD:‹key›}\n"
    commented.yml: "password: ‹key›  # rotated in May\n"
    symbols.yml: "password: 'q7$Z(t0;b,Vn<3Kx'\n"
    short.yml: "password: k8Vq2mZx7Lp\n"
    chosen.json: '{"Password": "Harbour2031!x"}'
    folded.yml: "client-secret: >-\n  ‹key›\n"
    bare-token.toml: "token = \"‹key›\"\n"
    mailer.js: "auth: {user: 'app', pass: '‹key›'}\n"
    users.json: '{"pwd": "‹key›"}'
    service.sh: "export MAPS_KEY=‹key›\n"
    numbered.yml: "API_KEY_2: ‹key›\n"
    stack.yml: "environment:\n  - DB_PASS=‹key›\n"
    default.yml: "environment:\n  DB_PASSWORD: ${DB_PASSWORD:-‹key›}\n"
    deployment.yml: "env:\n  - name: DB_PASSWORD\n    value: \"‹key›\"\n"
    secret.yml: "kind: Secret\ndata:\n  password: azhWcTJtWng3THA0dFk=\n"
    task.json: "{\"name\": \"API_TOKEN\",\n \"value\": \"‹key›\"}"
    escaped.json: '{"body": "{\"password\":\"‹key›\"}"}'
    variables.tf: "variable \"db_password\" {\n  type    = string\n  default = \"‹key›\"\n}\n"
    settings.xml: "<server><password>‹key›</password></server>"
    Web.config: '<add key="ApiKey" value="‹key›" />'
    beans.xml: '<property name="password" value="‹key›"/>'
    Info.plist: "<key>ClientSecret</key>\n<string>‹key›</string>"
    .npmrc: "//registry.corp.net/:_authToken=‹key›\n"
    docker-config.json: '{"auths": {"corp.net": {"auth": "‹key›"}}}'
    redis.conf: "requirepass ‹key›\n"
    init.sql: "CREATE USER app IDENTIFIED BY '‹key›';\n"
    call.sh: "curl -H 'Authorization: Bearer ‹key›' \"$URL\"\n"
    login.sh: "registry login --password ‹key›\n"
    .envrc: "export SECRET_KEY=‹key›\n"
    .env.development: "JWT_SECRET=‹key›\n"
    .env: "DB=\"Host=db.corp.net;Password=‹key›\"\n"
    typed.py: "SECRET_KEY: str = \"‹key›\"\n"
    getenv.py: "key = os.getenv(\"API_KEY\", \"‹key›\")\n"
    subscript.py: "app.config['SECRET_KEY'] = '‹key›'\n"
    fallback.js: "const key = process.env.API_KEY || '‹key›';\n"
    wp-config.php: "<?php define( 'DB_PASSWORD', '‹key›' );\n"
    Source.java: "source.setPassword(\"‹key›\");\n"
    key.rs: "const API_TOKEN: &str = \"‹key›\";\n"
    engine.py: "connect('mysql+pymysql://app:‹key›@db.corp.net/app')\n"
    dist/app.js: "const a = 'gh\x70_‹key›3KxW8sLm1RcY';\n"
    tls.yml: "tls.key: LS0tLS1CRUdJTiB\x51UklWQVRFIEtFWS0t‹key›‹key›‹key›\n"

- name: ciphertext and hashes are no secrets
  only: [secrets]
  found: {plain.yml: "password: ‹key›\n"}
  silent:
    sealed.yml: "kind: SealedSecret\nspec:\n  encryptedData:\n    password: Ag‹key›‹key›‹key›‹key›‹key›‹key›==\n"
    sops.yml: "password: ENC[AES256_GCM,data:‹key›,iv:‹key›,tag:‹key›,type:str]\n"
    sops.json: '{"password": "ENC[AES256_GCM,data:‹key›,iv:‹key›,tag:‹key›,type:str]"}'
    .env: "DB_PASSWORD=ENC[AES256_GCM,data:‹key›,type:str]\nAPI_KEY=\"encrypted:‹key›\"\n"
    vault.yml: "password: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  62313365396662343061393464336163\n"
    jasypt.properties: "db.password=ENC(‹key›)\n"
    cloud.yml: "password: '{cipher}‹key›'\n"
    Pulumi.prod.yaml: "config:\n  app:password:\n    secure: v1:‹key›:‹key›\n"
    kms.tf: "password = \"AQICAH‹key›‹key›\"\n"
    transit.yml: "token: vault:v1:‹key›\n"
    maven.xml: "<password>{‹key›=}</password>"
    ejson.json: '{"password": "EJ[1:‹key›:‹key›]"}'
    named.yml: "encrypted_password: ‹key›\npassword_hash: ‹key›\n"
    bcrypt.yml: "password: \"$2b$12$‹key›‹key›\"\n"
    compose-bcrypt.yml: "environment:\n  - ADMIN_TOKEN=$$argon2id$$v=19$$‹key›\n"
    django.json: '{"password": "pbkdf2_sha256$600000$‹key›$‹key›="}'

- name: names, references, placeholders and public keys are no secrets
  only: [secrets]
  found: {plain.yml: "password: ‹key›\n"}
  silent:
    code.js: "token = base64UrlEncode(x509Cert);\npassword = s3Config.k8sV1Key;\nconst secret = oauth2ClientSecretV2;\n"
    code.php: "<?php $password = $user2->getP4ss();\n"
    references.yml: "password: ${{ secrets.DB_PW_2024 }}\ntoken: \"{{ .Values.k8s.v1Token }}\"\nsecret: $K8S_V1_DB2\n"
    names.yml: "secret: app-tls-5f8d9c7b6t\npassword: /run/secrets/db1_Pw\ntoken: arn:aws:ssm:eu-west-1:409183726451:p/X\n"
    placeholders.yml: "password: P@ssw0rd2024!\nsecret: Sup3rS3cr3tK3y\napi_key: sk_test_‹key›\ntoken: a1234567890b\n"
    secret.yml: "kind: Secret\ndata:\n  password: bXlQYXNzdzByZA==\n"
    pattern.py: "PASSWORD = '^(?=.*[a-z])(?=.*[0-9]).{8,64}$'\n"
    package.json: '{"dependencies": {"csrf-token": "^1.2.3-rc4.Xy7Q"}}'
    search.js: "algolia: {\n  appId: 'A',\n  apiKey: '‹key›',\n}\n"
    web.js: "const config = {\n  apiKey: '‹key›',\n  authDomain: 'a.corp.net',\n};\n"
    app.csproj: "<Reference Include=\"A, PublicKeyToken=b77a5c561934e089\" />"
    verify.sh: "GPG_KEY=A035C8C19219BA821ECEA86B64E628F8D684696D\n"
    bundle.js: 'e("bad token:",r)}n.v=!1}),(r,s)=>(f2(),E("div",y))'
    truststore.jks: ""
    links.json: "[\"https://files.corp.net/a?alt=media&token=‹key›\",\n\"https://a.corp.net/b?X-Amz-Credential=AK\x49AQ7ZT5BVN3KXW2SLM%2F\"]"
    client.js: "headers: {Authorization: 'Basic YnJvd3Nlcjo='}\n"

- name: a sample token is no error
  only: [secrets/tokens, secrets/assignments]
  found: {src/real.rs: "const AUTH: &str = \"gh\x70_‹key›3KxW8sLm1RcY\";\n#[cfg(test)]\nmod tests {\n}\n"}
  silent:
    src/inline.rs: "#[cfg(test)]\nmod tests {\n    const TOKEN: &str = \"gh\x70_‹key›3KxW8sLm1RcY\";\n}\n"
    redact.py: "PATTERN = 'gh\x70_[A-Za-z0-9]{36}'\nSAMPLE = 'gh\x70_‹key›3KxW8sLm1RcY'\n"
