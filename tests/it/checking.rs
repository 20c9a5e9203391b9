//! Configuration, rules and `overseer check`.

crate::cases!("checking": command_line);
