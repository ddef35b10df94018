//! Finds and reads the meshes that a scene names.

use super::paints::Paints;
use super::table::{COORDINATE, Table};
use super::{builtin, file_name, obj, text};
use crate::error::{ErrorKind, Result, excerpt};
use crate::geometry::curved::Curved;
use crate::geometry::{Mesh, Shape, Surface};
use glam::DVec3;
use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Beside `hull` or `mesh`.
pub(crate) const KEYS: &[&str] = &["scale", "up", "offset", "smooth_deg"];

/// Clones share what has been read, so that building a scene again reads nothing twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    /// Where the scene's file is. A scene with no file looks among the built-in meshes first, and then in the current folder.
    folder: Option<PathBuf>,
    /// The texts that came with a replay's scene, by their portable names.
    carried: Option<Arc<BTreeMap<String, String>>>,
    read: Arc<Mutex<Read>>,
}

#[derive(Debug, Default)]
struct Read {
    meshes: HashMap<String, (Arc<Mesh>, Paints, Vec<String>)>,
    /// By the name and the keys that place it.
    surfaces: HashMap<String, Shape>,
    /// Every file that has been asked for, whether it was there or not.
    names: std::collections::BTreeSet<String>,
}

impl Files {
    pub fn beside(scene: &Path) -> Self {
        Self { folder: scene.parent().map(Path::to_owned), ..Self::default() }
    }

    fn read(&self) -> MutexGuard<'_, Read> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Where building has looked for files so far.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.read().names.iter().map(|name| self.path(name)).collect()
    }

    /// The files that building has used so far, by the names that the scene has for them.
    pub fn texts(&self) -> BTreeMap<String, String> {
        let names = self.read().names.clone();
        names.into_iter().filter_map(|name| Some((name.clone(), self.text(&name).ok()??))).collect()
    }

    /// From now on these are the only files that there are.
    pub fn carry(&mut self, texts: &BTreeMap<String, String>) {
        let texts = texts.iter().map(|(name, text)| (file_name::portable(name), text.clone()));
        self.carried = Some(Arc::new(texts.collect()));
    }

    pub fn folder(&self) -> PathBuf {
        self.folder.clone().unwrap_or_default()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder().join(file_name::portable(name))
    }

    /// `None` if there is no such file.
    fn text(&self, name: &str) -> Result<Option<String>> {
        let portable = file_name::portable(name);
        let (path, built_in) = (self.path(name), builtin::file(&portable));
        self.read().names.insert(name.to_owned());
        if let Some(carried) = &self.carried {
            Ok(carried.get(&portable).cloned())
        } else if path.exists() && (self.folder.is_some() || built_in.is_none()) {
            text::read(&path).map(Some)
        } else {
            Ok(built_in.map(str::to_owned))
        }
    }

    /// The mesh as its file has it, or `None` if there is no such file.
    pub fn mesh(&self, name: &str, warnings: &mut Vec<String>) -> Result<Option<Arc<Mesh>>> {
        let known = self.read().meshes.get(name).cloned();
        let (mesh, _, own_warnings) = match known {
            Some(known) => known,
            None => {
                let Some(text) = self.text(name)? else { return Ok(None) };
                let mut beside =
                    |other: &str| self.text(&file_name::beside(name, other)).ok().flatten();
                let mut own_warnings = Vec::new();
                let (mesh, paints) = obj::parse_painted(
                    &self.path(name).display().to_string(),
                    &text,
                    &mut beside,
                    &mut own_warnings,
                )?;
                self.read()
                    .meshes
                    .entry(name.to_owned())
                    .or_insert((Arc::new(mesh), paints, own_warnings))
                    .clone()
            }
        };
        let new: Vec<String> =
            own_warnings.into_iter().filter(|warning| !warnings.contains(warning)).collect();
        warnings.extend(new);
        Ok(Some(mesh))
    }

    /// The mesh that `key` names, with the table's `scale`, `up` and `offset`.
    pub fn mesh_for(&self, table: &Table, key: &str, warnings: &mut Vec<String>) -> Result<Mesh> {
        if table.has("smooth_deg") {
            return Err(table.error("smooth_deg", "`smooth_deg` goes with `mesh`; remove it"));
        }
        let placing = Placing::read(table)?;
        Ok(placing.apply(&*self.named(table, key, warnings)?))
    }

    /// The same for `mesh`, ready to roll on.
    pub fn surface_for(&self, table: &Table, warnings: &mut Vec<String>) -> Result<Shape> {
        /// A sweep of `scale` must not keep every one.
        const MOST_KEPT: usize = 16;
        let (placing, mesh) = (Placing::read(table)?, self.named(table, "mesh", warnings)?);
        let angle = table.number("smooth_deg", 0.0..=80.0)?.unwrap_or(0.0).to_radians();
        let (key, mut read) =
            (format!("{:?} {placing:?} {angle}", table.text("mesh")?), self.read());
        if read.surfaces.len() > MOST_KEPT {
            read.surfaces.clear();
        }
        let shape = read.surfaces.entry(key).or_insert_with(|| {
            let faceted = Arc::new(Surface::new(Arc::new(placing.apply(&mesh))));
            let smooth = (angle > 0.0).then(|| Curved::smoothed(faceted.clone(), angle)).flatten();
            smooth.map_or(Shape::Mesh(faceted), |smooth| Shape::Curved(Arc::new(smooth)))
        });
        if angle > 0.0 && matches!(shape, Shape::Mesh(_)) {
            let message = "this mesh has too much fine detail to smooth, so it stays faceted; lower `smooth_deg`";
            warnings.push(table.error("smooth_deg", message).to_string());
        }
        Ok(shape.clone())
    }

    /// The colours of the table's `mesh`, once that has been read.
    pub fn paints_for(&self, table: &Table) -> Result<Paints> {
        let paints =
            table.text("mesh")?.and_then(|name| Some(self.read().meshes.get(name)?.1.clone()));
        Ok(paints.unwrap_or_default())
    }

    fn named(&self, table: &Table, key: &str, warnings: &mut Vec<String>) -> Result<Arc<Mesh>> {
        let name = table.text(key)?.unwrap_or_default();
        let missing = || {
            table
                .error(
                    key,
                    format_args!(
                        "there is no `{}` beside the scene; check its name and folder",
                        excerpt(name)
                    ),
                )
                .of_kind(ErrorKind::Io)
        };
        self.mesh(name, warnings)?.ok_or_else(missing)
    }
}

/// A file's point in the world's axes, in which y is up.
pub(super) fn upright(point: DVec3, z_up: bool) -> DVec3 {
    if z_up { DVec3::new(point.x, point.z, -point.y) } else { point }
}

#[derive(Debug)]
struct Placing {
    scale: DVec3,
    z_up: bool,
    /// `None` puts its middle on the origin.
    offset: Option<DVec3>,
}

impl Placing {
    fn read(table: &Table) -> Result<Self> {
        Ok(Self {
            scale: table.one_or_each("scale", 1.0, 1e-15..=1e15)?.into(),
            z_up: table.choice("up", &[("y", false), ("z", true)])?.unwrap_or(false),
            offset: match table.get("offset").map(|node| &node.value) {
                Some(super::document::Value::Text(_)) => {
                    table.choice("offset", &[("centre", None), ("center", None)])?.flatten()
                }
                _ => Some(table.vector("offset", COORDINATE)?),
            },
        })
    }

    fn apply(&self, mesh: &Mesh) -> Mesh {
        let place = |point: DVec3| self.scale * upright(point, self.z_up);
        let offset = self.offset.unwrap_or(-place(mesh.bounds.centre()));
        mesh.transformed(|point| place(point) + offset)
    }
}
