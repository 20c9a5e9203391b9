# Services that a project may use, known by its packages or, before there is code, by words of its summary.
# One with an `image` runs in Compose. In its fields `{host}` is its service and `{database}` the project.
facts:
  service_table:
    description: Backing services, integrations, sign-in and monitoring libraries
    data:
      postgres:
        title: PostgreSQL
        role: database
        hints: [postgres, postgresql]
        packages: [
          pg, postgres, pg-promise, postgrex, psycopg, psycopg2, psycopg2-binary, asyncpg, tokio-postgres,
          lib/pq, jackc/pgx, gorm.io/driver/postgres, postgresql, r2dbc-postgresql, ext-pgsql, ext-pdo_pgsql,
        ]
        image: postgres:17
        images: postgres|postgis|pgvector|timescale
        port: 5432
        volume: /var/lib/postgresql/data
        password: POSTGRES_PASSWORD
        environment: {POSTGRES_PASSWORD: "{password}", POSTGRES_DB: "{database}"}
        health: pg_isready -U postgres -d {database}
        client: {DATABASE_URL: "postgresql://postgres:{password}@{host}:5432/{database}"}
      mysql:
        title: MySQL
        role: database
        hints: [mysql, mariadb]
        packages: [
          mysql, mysql2, mysql_async, myxql, mysqlclient, pymysql, trilogy, go-sql-driver/mysql,
          gorm.io/driver/mysql, mysql-connector-j, mariadb-java-client, ext-mysqli, ext-pdo_mysql,
        ]
        image: mysql:8.4
        images: mysql|mariadb|percona
        port: 3306
        volume: /var/lib/mysql
        password: MYSQL_PASSWORD
        environment:
          {MYSQL_USER: app, MYSQL_PASSWORD: "{password}", MYSQL_DATABASE: "{database}", MYSQL_RANDOM_ROOT_PASSWORD: "1"}
        health: mysqladmin ping -h 127.0.0.1
        client: {DATABASE_URL: "mysql://app:{password}@{host}:3306/{database}"}
      mongodb:
        title: MongoDB
        role: database
        hints: [mongo, mongodb]
        packages: [
          mongodb, mongoose, mongoid, pymongo, motor, mongodb_driver, mongodb/mongodb,
          go.mongodb.org/mongo-driver, spring-boot-starter-data-mongodb,
        ]
        image: mongo:8
        images: mongo
        port: 27017
        volume: /data/db
        password: MONGO_PASSWORD
        environment: {MONGO_INITDB_ROOT_USERNAME: app, MONGO_INITDB_ROOT_PASSWORD: "{password}"}
        health: mongosh --quiet --eval 1
        client: {MONGODB_URI: "mongodb://app:{password}@{host}:27017/{database}?authSource=admin"}
      redis:
        title: Redis
        role: cache
        hints: [redis, valkey]
        packages: [
          redis, ioredis, bullmq, redix, fred, django-redis, sidekiq, redis/go-redis, go-redis/redis,
          predis/predis, ext-redis, jedis, spring-boot-starter-data-redis,
        ]
        image: redis:7
        images: redis|valkey|dragonfly|keydb
        port: 6379
        volume: /data
        health: redis-cli ping
        client: {REDIS_URL: "redis://{host}:6379"}
      rabbitmq:
        title: RabbitMQ
        role: queue
        packages: [amqplib, amqp, lapin, pika, aio-pika, bunny, rabbitmq/amqp091-go, php-amqplib/php-amqplib, spring-boot-starter-amqp]
        image: rabbitmq:4
        images: rabbitmq|lavinmq
        port: 5672
        volume: /var/lib/rabbitmq
        password: RABBITMQ_PASSWORD
        environment: {RABBITMQ_DEFAULT_USER: app, RABBITMQ_DEFAULT_PASS: "{password}"}
        health: rabbitmq-diagnostics -q ping
        client: {AMQP_URL: "amqp://app:{password}@{host}:5672"}

      supabase:
        title: Supabase
        role: integration
        replaces: database
        packages: ["@supabase/supabase-js", "@supabase/ssr", supabase, supabase_potion, supabase-community/supabase-go]
        variables: [SUPABASE_URL, SUPABASE_ANON_KEY]
      stripe:
        title: Stripe
        role: integration
        packages: [stripe, async-stripe, stripity_stripe, stripe/stripe-go, stripe/stripe-php, stripe-java]
        variables: [STRIPE_SECRET_KEY]
      aws:
        title: AWS
        role: integration
        hints: [aws, s3]
        packages: [aws-sdk, "@aws-sdk/client-s3", aws-sdk-s3, boto3, ex_aws, aws/aws-sdk-go-v2, aws/aws-sdk-php]
      firebase: {title: Firebase, role: integration, packages: [firebase, firebase-admin]}
      openai: {title: OpenAI, role: integration, packages: [openai, async-openai, ruby-openai], variables: [OPENAI_API_KEY]}
      anthropic: {title: Anthropic, role: integration, packages: [anthropic, "@anthropic-ai/sdk"], variables: [ANTHROPIC_API_KEY]}
      kafka: {title: Kafka, role: integration, packages: [kafkajs, rdkafka, kafka-python, confluent-kafka, spring-kafka, segmentio/kafka-go]}
      email:
        title: Email
        role: integration
        hints: [email, smtp, sendgrid, mailgun]
        packages: [nodemailer, resend, "@sendgrid/mail", sendgrid, lettre, swoosh, emails, symfony/mailer, spring-boot-starter-mail]
      auth:
        title: Sign-in
        role: auth
        hints: [auth, authentication, login, sign-in, oauth, sso, accounts, supabase]
        packages: [
          passport, next-auth, better-auth, "@clerk/nextjs", jsonwebtoken, express-jwt, argon2, bcrypt, bcryptjs,
          oauth2, guardian, ueberauth, bcrypt_elixir, pyjwt, authlib, flask-login, django-allauth, devise, omniauth,
          golang-jwt/jwt, golang.org/x/oauth2, laravel/sanctum, laravel/fortify, symfony/security-bundle,
          spring-boot-starter-security,
        ]
      sentry:
        title: Sentry
        role: monitoring
        packages: [sentry, sentry-sdk, "@sentry/node", "@sentry/nextjs", sentry-ruby, getsentry/sentry-go, sentry/sentry-laravel]
      opentelemetry:
        title: OpenTelemetry
        role: monitoring
        packages: [opentelemetry, opentelemetry-sdk, "@opentelemetry/api", go.opentelemetry.io/otel]
      prometheus:
        title: Prometheus
        role: monitoring
        packages: [prometheus, prom-client, prometheus-client, prom_ex, prometheus/client_golang, micrometer-registry-prometheus]
