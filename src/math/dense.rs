//! Small dense systems of linear equations.

/// Solves `count` equations in place, by Gaussian elimination with partial pivoting. Each row of `matrix` ends with
/// its right side, which becomes its unknown. A singular system leaves unknowns that are not finite.
pub(crate) fn solve_dense(matrix: &mut [f64], count: usize) {
    let width = count + 1;
    for turn in 0..count {
        let at = |row: usize, column: usize| row * width + column;
        let size = |row: usize| matrix[at(row, turn)].abs();
        let pivot = (turn + 1..count)
            .fold(turn, |best, row| if size(row) > size(best) { row } else { best });
        if pivot != turn {
            (turn..width).for_each(|column| matrix.swap(at(turn, column), at(pivot, column)));
        }
        for row in turn + 1..count {
            let share = matrix[at(row, turn)] / matrix[at(turn, turn)];
            for column in turn + 1..width {
                matrix[at(row, column)] -= share * matrix[at(turn, column)];
            }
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
