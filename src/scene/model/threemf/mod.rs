//! Reads 3MF: a zip of XML parts, whose objects may refer to those of other parts.

mod archive;
mod part;

use super::Model;
use super::assembly::{Object, assemble};
use crate::error::{Error, Result};
use archive::Archive;
use part::{Part, Reference};
use std::collections::HashMap;

pub(in crate::scene) fn parse(file: &str, bytes: &[u8]) -> Result<Model> {
    let mut archive = Archive::open(file, bytes)?;
    let root = archive.root_name()?;
    let Part { unit, build, mut objects } = Part::read(&mut archive, &root)?;
    // Slicers keep each object in a part of its own. Only the root may refer to other parts.
    let components = objects.iter().flat_map(|object| &object.components);
    let mut others: Vec<String> = components.chain(&build).map(|to| to.id.part.clone()).collect();
    others.sort_unstable();
    others.dedup();
    for name in others.iter().filter(|&name| *name != root) {
        objects.extend(Part::read(&mut archive, name)?.objects);
    }

    let places: HashMap<_, _> = objects.iter().map(|object| object.id.clone()).zip(0..).collect();
    let resolve = |references: &[Reference]| -> Result<Vec<_>> {
        let one = |Reference { id, transform }: &Reference| {
            let lost =
                || format!("object {} is used but not there; export the file again", id.number);
            Ok((*places.get(id).ok_or_else(|| Error::in_file(file, lost()))?, *transform))
        };
        references.iter().map(one).collect()
    };
    let objects = objects.into_iter().map(|object| match object.is_model {
        true => Ok(Object { children: resolve(&object.components)?, triangles: object.triangles }),
        false => Ok(Object::default()),
    });
    let objects: Vec<Object> = objects.collect::<Result<_>>()?;
    assemble(file, &objects, &resolve(&build)?)?.into_model(file, Some(unit))
}
