//! Writes a scene's settings into its text, and keeps its comments.

use super::SceneSource;
use super::document::{Node, Value};
use crate::error::{Error, Result};
use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike};

impl SceneSource {
    pub(crate) fn text_with_settings(&self) -> Result<String> {
        let fail = |cause: &dyn std::fmt::Display| {
            Error::in_file(self.name(), format_args!("cannot save it: {cause}"))
        };
        let mut document: DocumentMut = self.text().parse().map_err(|error| fail(&error))?;
        update(document.as_table_mut(), &self.root, true).ok_or_else(|| {
            fail(&"--set has changed one element of a list that the file lacks; set the whole list")
        })?;
        Ok(document.to_string())
    }
}

fn was_set(node: &Node) -> bool {
    node.place.line().is_none()
        || match &node.value {
            Value::List(items) => items.iter().any(was_set),
            Value::Table(entries) => entries.iter().any(|(_, node)| was_set(node)),
            _ => false,
        }
}

fn update(table: &mut dyn TableLike, node: &Node, is_top: bool) -> Option<()> {
    let Value::Table(entries) = &node.value else { return None };
    let dropped: Vec<String> =
        table.iter().map(|(key, _)| key.to_owned()).filter(|key| node.get(key).is_none()).collect();
    dropped.iter().for_each(|key| drop(table.remove(key)));
    for (key, node) in entries.iter().filter(|(_, node)| was_set(node)) {
        let blank = match node.value {
            Value::Table(_) if is_top => Item::Table(Table::new()),
            Value::List(_) if is_top => Item::ArrayOfTables(ArrayOfTables::new()),
            _ => Item::Value(false.into()),
        };
        match (table.entry(key).or_insert(blank), &node.value) {
            (Item::Table(inner), Value::Table(_)) => update(inner, node, false)?,
            (Item::ArrayOfTables(tables), Value::List(items)) => {
                tables.extend((tables.len()..items.len()).map(|_| Table::new()));
                tables
                    .iter_mut()
                    .zip(items)
                    .try_for_each(|(inner, item)| update(inner, item, false))?;
            }
            (item, _) => {
                let mut new = value(node)?;
                *new.decor_mut() =
                    item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
                *item = new.into();
            }
        }
    }
    Some(())
}

fn value(node: &Node) -> Option<toml_edit::Value> {
    Some(match &node.value {
        Value::Number(number) => (*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(value).collect::<Option<Array>>()?.into(),
        Value::Table(entries) => entries
            .iter()
            .map(|(key, node)| Some((key.as_str(), value(node)?)))
            .collect::<Option<InlineTable>>()?
            .into(),
        Value::Elements(_) => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_scene_has_the_settings_and_the_comments() {
        for name in ["rolling", "bounce", "labyrinth"] {
            let mut source = SceneSource::open(name).unwrap();
            for setting in [
                "world.gravity=1.62",
                "ball.at=[0.01,0]",
                "ball.at.1=0.02",
                "ball.ghost={inertia='hollow'}",
                "board.tilt_deg=[1,2]",
                "autopilot.rate=30",
            ] {
                source.set(setting).unwrap();
            }
            let text = source.text_with_settings().unwrap();
            assert_eq!(
                SceneSource::from_toml("saved", &text).unwrap().build().unwrap().fingerprint,
                source.build().unwrap().fingerprint,
                "{text}"
            );
            assert!(text.starts_with(source.text().lines().next().unwrap()));
        }
    }
}
