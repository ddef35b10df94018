//! Finds and reads the meshes that a scene names.

use super::model::{self, Format, Model};
use super::paints::Paints;
use super::table::{COORDINATE, Table};
use super::{builtin, file_name, obj, text};
use crate::disk;
use crate::error::{Error, ErrorKind, Result, excerpt};
use crate::geometry::curved::Curved;
use crate::geometry::{Mesh, Shape, Surface};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Beside `hull` or `mesh`.
pub(crate) const KEYS: &[&str] = &["scale", "up", "offset", "smooth_deg"];

/// Clones share what has been read, so that building a scene again reads nothing twice.
#[derive(Clone, Debug, Default)]
pub(crate) struct Files {
    /// Where the scene's file is. A scene with no file looks among the built-in meshes first, and then in the current folder.
    folder: Option<PathBuf>,
    /// What came with a replay's scene, by portable names.
    carried: Arc<Carried>,
    /// There are no other files than those.
    pub is_sealed: bool,
    read: Arc<Mutex<Read>>,
}

/// The files of a scene as a replay holds them, by their names.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Carried {
    #[serde(rename = "files")]
    texts: BTreeMap<String, String>,
    /// In Base64.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    binary_files: BTreeMap<String, String>,
}

#[derive(Debug, Default)]
struct Read {
    /// Each with its warnings.
    models: HashMap<String, (Model, Vec<String>)>,
    /// By the name and the keys that place it.
    surfaces: HashMap<String, Shape>,
    /// Every file that has been asked for, whether it was there or not.
    text_names: BTreeSet<String>,
    binary_names: BTreeSet<String>,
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
        let read = self.read();
        read.text_names.union(&read.binary_names).map(|name| self.path(name)).collect()
    }

    /// The files that building has used so far, by the names that the scene has for them.
    pub fn to_carry(&self) -> Carried {
        let (texts, binaries) = {
            let read = self.read();
            (read.text_names.clone(), read.binary_names.clone())
        };
        let text = |name: String| Some((name.clone(), self.text(&name).ok()??));
        let binary =
            |name: String| Some((name.clone(), BASE64_STANDARD.encode(self.bytes(&name).ok()??)));
        Carried {
            texts: texts.into_iter().filter_map(text).collect(),
            binary_files: binaries.into_iter().filter_map(binary).collect(),
        }
    }

    /// From now on these are the only files that there are.
    pub fn carry(&mut self, carried: &Carried) {
        let [texts, binary_files] = [&carried.texts, &carried.binary_files].map(|files| {
            files.iter().map(|(name, held)| (file_name::portable(name), held.clone())).collect()
        });
        (self.carried, self.is_sealed) = (Arc::new(Carried { texts, binary_files }), true);
    }

    /// The same files, to be read again.
    pub fn afresh(&self) -> Self {
        Self { read: Arc::default(), ..self.clone() }
    }

    pub fn folder(&self) -> PathBuf {
        self.folder.clone().unwrap_or_default()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder().join(file_name::portable(name))
    }

    /// Where a file is read from, unless it is carried, built in or missing.
    pub fn on_disk(&self, name: &str) -> Option<PathBuf> {
        let is_built_in =
            self.folder.is_none() && builtin::file(&file_name::portable(name)).is_some();
        Some(self.path(name)).filter(|path| !self.is_sealed && !is_built_in && disk::exists(path))
    }

    /// `None` if there is no such file.
    fn text(&self, name: &str) -> Result<Option<String>> {
        let portable = file_name::portable(name);
        let (path, built_in) = (self.path(name), builtin::file(&portable));
        self.read().text_names.insert(name.to_owned());
        if self.is_sealed || self.carried.texts.contains_key(&portable) {
            Ok(self.carried.texts.get(&portable).cloned())
        } else if disk::exists(&path) && (self.folder.is_some() || built_in.is_none()) {
            text::read(&path).map(Some)
        } else {
            Ok(built_in.map(str::to_owned))
        }
    }

    /// The same for a file that is not read as text.
    fn bytes(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.read().binary_names.insert(name.to_owned());
        let (held, path) =
            (self.carried.binary_files.get(&file_name::portable(name)), self.path(name));
        if held.is_none() && !self.is_sealed {
            return disk::exists(&path).then(|| disk::read(&path)).transpose();
        }
        held.map(|held| BASE64_STANDARD.decode(held)).transpose().map_err(|_| {
            Error::in_file(name, "the replay's copy of this file is damaged; record it again")
        })
    }

    fn parse(&self, name: &str, warnings: &mut Vec<String>) -> Result<Option<Model>> {
        let file = &self.path(name).display().to_string();
        let beside = |other: &str| file_name::beside(name, other);
        let model = match Format::of(name) {
            Format::Obj => self.text(name)?.map(|text| {
                let mut library = |other: &str| self.text(&beside(other)).ok().flatten();
                let (mesh, paints) = obj::parse_painted(file, &text, &mut library, warnings)?;
                Ok(Model { mesh: Arc::new(mesh), paints, unit: None })
            }),
            Format::Stl => self.bytes(name)?.map(|bytes| model::parse_stl(file, bytes)),
            Format::ThreeMf => self.bytes(name)?.map(|bytes| model::parse_3mf(file, &bytes)),
            Format::Gltf => self.bytes(name)?.map(|bytes| {
                model::parse_gltf(file, &bytes, &mut |other| self.bytes(&beside(other)))
            }),
        };
        model.transpose()
    }

    /// As its file has it, or `None` if there is no such file.
    pub fn model(&self, name: &str, warnings: &mut Vec<String>) -> Result<Option<Model>> {
        let known = self.read().models.get(name).cloned();
        let (model, own_warnings) = match known {
            Some(known) => known,
            None => {
                let mut own_warnings = Vec::new();
                let Some(model) = self.parse(name, &mut own_warnings)? else { return Ok(None) };
                self.read().models.entry(name.to_owned()).or_insert((model, own_warnings)).clone()
            }
        };
        let new: Vec<String> =
            own_warnings.into_iter().filter(|warning| !warnings.contains(warning)).collect();
        warnings.extend(new);
        Ok(Some(model))
    }

    /// The mesh that `key` names, with the table's `scale`, `up` and `offset`.
    pub fn mesh_for(&self, table: &Table, key: &str, warnings: &mut Vec<String>) -> Result<Mesh> {
        if table.has("smooth_deg") {
            return Err(table.error("smooth_deg", "`smooth_deg` goes with `mesh`; remove it"));
        }
        let Model { mesh, unit, .. } = self.named(table, key, warnings)?;
        Ok(Placing::read(table, unit)?.apply(&mesh))
    }

    /// The same for `mesh`, ready to roll on.
    pub fn surface_for(&self, table: &Table, warnings: &mut Vec<String>) -> Result<Shape> {
        /// A sweep of `scale` must not keep every one.
        const MOST_KEPT: usize = 16;
        let Model { mesh, unit, .. } = self.named(table, "mesh", warnings)?;
        let placing = Placing::read(table, unit)?;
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
        let paints = table
            .text("mesh")?
            .and_then(|name| Some(self.read().models.get(name)?.0.paints.clone()));
        Ok(paints.unwrap_or_default())
    }

    fn named(&self, table: &Table, key: &str, warnings: &mut Vec<String>) -> Result<Model> {
        let name = table.text(key)?.unwrap_or_default();
        let lack = match cfg!(target_family = "wasm") {
            true => "on this page; drop it here too, or use Open",
            false => "beside the scene; check its name and folder",
        };
        let missing = || {
            table
                .error(key, format_args!("there is no `{}` {lack}", excerpt(name)))
                .of_kind(ErrorKind::Io)
        };
        self.model(name, warnings)?.ok_or_else(missing)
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
    /// `unit` is the one that the file states.
    fn read(table: &Table, unit: Option<f64>) -> Result<Self> {
        Ok(Self {
            scale: table.one_or_each("scale", unit.unwrap_or(1.0), 1e-15..=1e15)?.into(),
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
