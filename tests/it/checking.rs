//! Configuration, rules and `overseer check`.

crate::cases!("checking": adoption, checks, commands, layers, mistakes, repositories);
