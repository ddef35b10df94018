//! The names by which scenes and meshes refer to files.
//!
//! A name is also the key to a built-in file, or to one that a replay carries. So it must come out
//! the same on every system, which a `Path` does not.

/// With `/` between its parts, as every system accepts.
pub(super) fn portable(name: &str) -> String {
    name.replace('\\', "/")
}

/// The name of the file that `owner` calls `other`.
pub(super) fn beside(owner: &str, other: &str) -> String {
    let (owner, other) = (portable(owner), portable(other));
    let is_absolute = other.starts_with('/') || other.get(1..3) == Some(":/");
    match owner.rsplit_once('/') {
        Some((folder, _)) if !is_absolute => format!("{folder}/{other}"),
        _ => other,
    }
}

#[cfg(test)]
mod tests {
    use super::beside;

    #[test]
    fn a_neighbour_has_the_same_name_on_every_system() {
        for (owner, other, expected) in [
            ("a.obj", "a.mtl", "a.mtl"),
            ("meshes/a.obj", "a.mtl", "meshes/a.mtl"),
            ("..\\meshes\\a.obj", "paints\\a.mtl", "../meshes/paints/a.mtl"),
            ("meshes/a.obj", "/paints/a.mtl", "/paints/a.mtl"),
            ("meshes/a.obj", "C:\\paints\\a.mtl", "C:/paints/a.mtl"),
        ] {
            assert_eq!(beside(owner, other), expected);
        }
    }
}
