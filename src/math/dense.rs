//! Small dense systems of linear equations.

/// Solves `count` equations in place, by Gaussian elimination with partial pivoting. Each row of `matrix` ends with
/// its right side, which becomes its unknown. A singular system leaves unknowns that are not finite.
pub(crate) fn solve_dense(matrix: &mut [f64], count: usize) {
    let width = count + 1;
    for turn in 0..count {
        let (own, later) = matrix[turn * width..count * width].split_at_mut(width);
        for other in later.chunks_exact_mut(width) {
            if other[turn].abs() > own[turn].abs() {
                own.swap_with_slice(other);
            }
        }
        for other in later.chunks_exact_mut(width).filter(|other| other[turn] != 0.0) {
            let share = other[turn] / own[turn];
            (turn + 1..width).for_each(|column| other[column] -= share * own[column]);
        }
    }
    for turn in (0..count).rev() {
        let mut rest = matrix[turn * width + count];
        for column in turn + 1..count {
            rest -= matrix[turn * width + column] * matrix[column * width + count];
        }
        matrix[turn * width + count] = rest / matrix[turn * width + turn];
    }
}
