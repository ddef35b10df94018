//! How much memory the process has used.

/// The most memory that the process has had since this was last called, where Linux says.
pub fn peak_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .trim()
        .trim_end_matches("kB")
        .trim()
        .parse()
        .ok()?;
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    Some(1024.0 * kibibytes)
}
