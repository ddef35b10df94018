//! Reads glTF 2.0, as `.gltf` or `.glb`: the triangles of its scene, at rest.

mod accessors;

use super::assembly::{Object, Triangles, assemble};
use super::{Beside, Model, too_many_triangles};
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::scene::paints::{self, Paint};
use accessors::Accessors;
use glam::{DAffine3, DQuat, DVec3, Mat4, Quat, Vec3, Vec4};
use gltf::json::validation::{self, Validate};
use gltf::mesh::Mode;
use gltf::scene::Transform;
use gltf::{Gltf, Primitive, Semantic};
use std::fmt::Display;

const GLB_HEADER_BYTES: u32 = 12;

pub(in crate::scene) fn parse(file: &str, bytes: &[u8], beside: Beside) -> Result<Model> {
    let Gltf { document, blob } = open(file, bytes)?;
    let mut accessors = Accessors::new(file, blob, beside);
    // The meshes come first among the objects, and then the nodes.
    let (mut objects, mut count) = (Vec::new(), 0);
    for mesh in document.meshes() {
        let mut triangles = Triangles::default();
        for primitive in mesh.primitives() {
            let room = limits::TRIANGLES - count - triangles.len();
            add_primitive(file, &primitive, &mut accessors, room, &mut triangles)?;
        }
        count += triangles.len();
        objects.push(Object { triangles, children: Vec::new() });
    }
    let first_node = objects.len();
    let placed = |node: gltf::Node| (first_node + node.index(), transform(node.transform()));
    objects.extend(document.nodes().map(|node| {
        let mesh = node.mesh().map(|mesh| (mesh.index(), DAffine3::IDENTITY));
        let children = mesh.into_iter().chain(node.children().map(placed)).collect();
        Object { children, ..Object::default() }
    }));
    let scene = document.default_scene().or_else(|| document.scenes().next());
    let scene = scene.ok_or_else(|| Error::in_file(file, "it has no scene; export it with one"))?;
    let roots: Vec<_> = scene.nodes().map(placed).collect();
    assemble(file, &objects, &roots)?.into_model(file, Some(1.0))
}

fn damaged(file: &str, cause: impl Display) -> Error {
    Error::in_file(file, format_args!("this glTF is damaged ({cause}); export it again"))
}

/// The gltf crate panics on what is not checked here or in [`Accessors`].
fn open(file: &str, bytes: &[u8]) -> Result<Gltf> {
    let cut_short = || Error::in_file(file, "this glTF is cut short; copy or export it again");
    let gltf = match bytes.strip_prefix(b"glTF") {
        Some(rest) => {
            let length = rest.as_chunks().0.get(1).map_or(0, |&word| u32::from_le_bytes(word));
            if rest.starts_with(&1u32.to_le_bytes()) {
                return Err(Error::in_file(file, "this is glTF 1.0; export it as glTF 2.0"));
            } else if length < GLB_HEADER_BYTES || length as usize > bytes.len() {
                return Err(cut_short());
            }
            Gltf::from_slice_without_validation(&bytes[..length as usize])
        }
        None => Gltf::from_slice_without_validation(crate::scene::text::decode(bytes).as_bytes()),
    };
    let gltf = gltf.map_err(|error| match error {
        gltf::Error::Deserialize(error) if error.is_eof() => cut_short(),
        error => Error::in_file(
            file,
            format_args!(
                "this glTF is damaged or of version 1.0 ({error:.200}); export it as glTF 2.0",
                error = error.to_string()
            ),
        ),
    })?;
    check_extensions(file, &gltf)?;
    check_references(file, gltf.as_json())?;
    Ok(gltf)
}

fn check_extensions(file: &str, gltf: &Gltf) -> Result<()> {
    let is_for_looks = |name: &str| {
        ["_materials_", "_texture_", "_lights_", "_technique"]
            .iter()
            .any(|part| name.contains(part))
    };
    // Exporters do not mark instancing as required, but without it objects are missing.
    let instancing = gltf.extensions_used().filter(|&name| name == "EXT_mesh_gpu_instancing");
    let mut needed = gltf.extensions_required().chain(instancing);
    let Some(name) = needed.find(|name| !is_for_looks(name)) else { return Ok(()) };
    let fix = match name {
        "KHR_draco_mesh_compression" => "without Draco (in Blender, untick Data, Compression)",
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => {
            "without meshopt compression (in gltfpack, use -noq and no -c)"
        }
        "KHR_mesh_quantization" => "without quantization (in gltfpack, use -noq)",
        "EXT_mesh_gpu_instancing" => "without GPU instances",
        _ => "without that extension",
    };
    let message = format!("it needs `{}`, which is not read; export it {fix}", excerpt(name));
    Err(Error::in_file(file, message))
}

/// Only of what is read: a fault in a texture or an animation does no harm.
fn check_references(file: &str, root: &gltf::json::Root) -> Result<()> {
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives.flat_map(|one| one.attributes.values()).any(|&index| root.get(index).is_none()) {
        return Err(damaged(file, "a mesh names an accessor that is not there"));
    }
    let mut fault = None;
    root.validate(root, gltf::json::Path::new, &mut |path, error| {
        let path = path().to_string();
        let is_read = ["accessors", "buffer", "meshes", "nodes", "scene"]
            .iter()
            .any(|top| path.starts_with(top));
        let is_spare = error == validation::Error::Missing || path.contains(".attributes");
        if is_read && !is_spare {
            fault.get_or_insert(format!("{path}: {error}"));
        }
    });
    fault.map_or(Ok(()), |fault| Err(damaged(file, fault)))
}

fn transform(transform: Transform) -> DAffine3 {
    match transform {
        Transform::Matrix { matrix } => {
            DAffine3::from_mat4(Mat4::from_cols_array_2d(&matrix).as_dmat4())
        }
        Transform::Decomposed { translation, rotation, scale } => {
            let rotation = Quat::from_array(rotation).as_dquat();
            DAffine3::from_scale_rotation_translation(
                Vec3::from(scale).as_dvec3(),
                if rotation.length() > 0.0 { rotation.normalize() } else { DQuat::IDENTITY },
                Vec3::from(translation).as_dvec3(),
            )
        }
    }
}

/// `room` is how many triangles the limit still allows. Points and lines are left out.
fn add_primitive(
    file: &str,
    primitive: &Primitive,
    accessors: &mut Accessors,
    room: usize,
    triangles: &mut Triangles,
) -> Result<()> {
    let mode = primitive.mode();
    let has_faces = matches!(mode, Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan);
    let Some(positions) = primitive.get(&Semantic::Positions).filter(|_| has_faces) else {
        return Ok(());
    };
    let corners = primitive.indices().map_or(positions.count(), |indices| indices.count());
    let count = if mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) };
    if count > room {
        return Err(too_many_triangles(file));
    } else if count == 0 {
        return Ok(());
    }
    let positions = accessors.positions(positions)?;
    let indices = match primitive.indices() {
        Some(indices) => accessors.indices(indices)?,
        None => (0..corners as u32).collect(),
    };
    let colors =
        primitive.get(&Semantic::Colors(0)).map(|own| accessors.colors(own)).transpose()?;
    let base = base_color(&primitive.material());
    let paint = |corners: [u32; 3]| -> Paint {
        let Some(colors) = &colors else { return base.map(paints::from_linear) };
        let own: Option<DVec3> = corners.iter().map(|&at| colors.get(at as usize).copied()).sum();
        Some(paints::from_linear(base.unwrap_or(DVec3::ONE) * own? / 3.0))
    };
    let faces = (0..count).map(|face| {
        let places = match mode {
            Mode::TriangleStrip => [face, face + 1 + face % 2, face + 2 - face % 2],
            Mode::TriangleFan => [0, face + 1, face + 2],
            _ => [3 * face, 3 * face + 1, 3 * face + 2],
        };
        let corners = places.map(|place| indices[place]);
        (corners, paint(corners))
    });
    triangles.extend(file, &positions, faces)
}

/// In linear light. White is what a material has that says nothing, or leaves its colour to a texture.
fn base_color(material: &gltf::Material) -> Option<DVec3> {
    let color = Vec4::from(material.pbr_metallic_roughness().base_color_factor()).truncate();
    (color != Vec3::ONE).then(|| color.as_dvec3())
}
