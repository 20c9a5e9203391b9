//! Deserializes YAML straight into a tree, applying merge keys and refusing duplicate keys.

use std::fmt;

use serde::de::{
    self, DeserializeSeed, Deserializer, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
};
use serde_json::Map;

use super::{BAD_MERGE, Budget, MERGE_KEY, Tags};
use crate::document::{SyntaxError, Tree};

pub fn parse(text: &str, tags: Tags) -> Result<Vec<Tree>, SyntaxError> {
    let mut reader = Reader { tags, budget: Budget::for_text(text) };
    serde_yaml::Deserializer::from_str(text)
        .map(|document| reader.deserialize(document).map_err(|error| explain(text, &error)))
        .collect()
}

fn explain(text: &str, error: &serde_yaml::Error) -> SyntaxError {
    let full = error.to_string();
    let mut offset = error.location().map_or(0, |location| location.index());
    // Positions are cut from the message: they are wrong for YAML inside another file.
    let mut parts = full.split(" at line ");
    let mut message = parts.next().unwrap_or_default().to_owned();
    message.extend(parts.map(|part| part.find(',').map_or("", |comma| &part[comma..])));
    if let Some((cause, position)) = full.split_once(" at position ") {
        offset = position.parse().unwrap_or(offset);
        cause.clone_into(&mut message);
    }
    let offset = text.floor_char_boundary(offset);
    if message == "recursion limit exceeded" {
        SyntaxError::too_deep(offset)
    } else if message == "repetition limit exceeded" || message.ends_with(Budget::EXCEEDED) {
        SyntaxError::new(offset, Budget::EXCEEDED)
    } else if text[offset..].starts_with('\t') {
        SyntaxError::new(offset, "YAML cannot be indented with tabs; use spaces")
    } else {
        SyntaxError::new(offset, message)
    }
}

struct Reader {
    tags: Tags,
    budget: Budget,
}

impl Reader {
    fn spend<E: de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        self.budget.spend(bytes).ok_or_else(|| E::custom(Budget::EXCEEDED))
    }
}

impl<'de> DeserializeSeed<'de> for &mut Reader {
    type Value = Tree;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Tree, D::Error> {
        self.spend(0)?;
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut Reader {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a YAML value")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_none<E>(self) -> Result<Tree, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Tree, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Tree, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Tree, E> {
        Ok(value.into())
    }

    fn visit_i128<E>(self, value: i128) -> Result<Tree, E> {
        Ok(value.to_string().into())
    }

    fn visit_u128<E>(self, value: u128) -> Result<Tree, E> {
        Ok(value.to_string().into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Tree, E> {
        Ok(crate::document::float(value))
    }

    fn visit_str<E: de::Error>(self, value: &str) -> Result<Tree, E> {
        self.spend(value.len())?;
        Ok(value.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Tree, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(&mut *self)? {
            items.push(item);
        }
        Ok(Tree::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Tree, A::Error> {
        let (mut map, mut merged) = (Map::new(), Vec::new());
        while let Some(key) = source.next_key_seed(NewKey(&map))? {
            self.spend(key.len())?;
            match source.next_value_seed(&mut *self)? {
                Tree::Array(maps) if key == MERGE_KEY => merged.extend(maps),
                value if key == MERGE_KEY => merged.push(value),
                value => drop(map.insert(key, value)),
            }
        }
        for other in merged {
            let Tree::Object(entries) = other else {
                return Err(de::Error::custom(BAD_MERGE));
            };
            for (key, value) in entries {
                map.entry(key).or_insert(value);
            }
        }
        Ok(Tree::Object(map))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, source: A) -> Result<Tree, A::Error> {
        let (tag, content): (String, _) = source.variant()?;
        self.spend(tag.len())?;
        let value = content.newtype_variant_seed(&mut *self)?;
        Ok(match self.tags {
            Tags::Kept if tag != "!" => Tree::from_iter([(format!("!{tag}"), value)]),
            _ => value,
        })
    }
}

/// A key as it is written, so that `3.10` and `on` stay those strings.
struct NewKey<'a>(&'a Map<String, Tree>);

impl<'de> DeserializeSeed<'de> for NewKey<'_> {
    type Value = String;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl Visitor<'_> for NewKey<'_> {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key (put text that starts with `{` or `[` in quotes)")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<String, E> {
        if self.0.contains_key(key) {
            return Err(E::custom(format_args!("duplicate key `{key}`")));
        }
        Ok(key.to_owned())
    }
}
