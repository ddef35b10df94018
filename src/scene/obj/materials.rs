//! The colours in an OBJ's material files.

use super::tidy::number;
use crate::scene::paints::Paint;
use glam::DVec3;
use std::collections::HashMap;

pub(super) struct Materials<'a> {
    read: &'a mut dyn FnMut(&str) -> Option<String>,
    colors: HashMap<String, Paint>,
}

impl<'a> Materials<'a> {
    pub fn new(read: &'a mut dyn FnMut(&str) -> Option<String>) -> Self {
        Self { read, colors: HashMap::new() }
    }

    /// `names` is one name that may hold spaces or another machine's folders, or else several.
    /// Returns whether any was found.
    pub fn load(&mut self, names: &str) -> bool {
        let whole = names.trim_matches('"').replace('\\', "/");
        let last = whole.rsplit('/').next().unwrap_or_default();
        self.load_file(&whole)
            || self.load_file(last)
            || whole.split_whitespace().filter(|name| self.load_file(name)).count() > 0
    }

    fn load_file(&mut self, name: &str) -> bool {
        let Some(text) = (self.read)(name) else { return false };
        let mut material = "";
        for (keyword, rest) in
            text.lines().filter_map(|line| line.trim().split_once(char::is_whitespace))
        {
            if keyword.eq_ignore_ascii_case("newmtl") {
                material = rest.trim();
            } else if keyword.eq_ignore_ascii_case("kd") {
                let light = match rest.split_whitespace().map_while(number).collect::<Vec<_>>()[..]
                {
                    [red, green, blue, ..] => DVec3::new(red, green, blue),
                    [grey, ..] => DVec3::splat(grey),
                    [] => continue,
                };
                // Exporters write linear light.
                self.colors.insert(
                    material.to_owned(),
                    Some(paint(light.max(DVec3::ZERO).powf(1.0 / 2.2))),
                );
            }
        }
        true
    }

    pub fn color(&self, name: &str) -> Paint {
        self.colors.get(name).copied().flatten()
    }
}

/// From sRGB parts between 0 and 1.
pub(super) fn paint(color: DVec3) -> [u8; 3] {
    color.to_array().map(|part| (255.0 * part).round() as u8)
}
