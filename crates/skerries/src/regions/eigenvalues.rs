//! Jacobi's method for a symmetric 3 x 3 matrix. Unlike the cubic's formula, it stays exact for equal axes.

/// From the least to the greatest.
pub fn eigenvalues(mut matrix: [[f64; 3]; 3]) -> [f64; 3] {
    // Each sweep squares what is left off the diagonal.
    for [p, q, r] in [[0, 1, 2], [0, 2, 1], [1, 2, 0]].into_iter().cycle().take(24) {
        let off = matrix[p][q];
        if off == 0.0 {
            continue;
        }
        let cotangent = (matrix[q][q] - matrix[p][p]) / (2.0 * off);
        let tangent = cotangent.signum() / (cotangent.abs() + cotangent.hypot(1.0));
        let cosine = 1.0 / tangent.hypot(1.0);
        let (rp, rq) = (matrix[r][p], matrix[r][q]);
        matrix[p][p] -= tangent * off;
        matrix[q][q] += tangent * off;
        for (row, col, value) in
            [(p, q, 0.0), (r, p, cosine * (rp - tangent * rq)), (r, q, cosine * (rq + tangent * rp))]
        {
            (matrix[row][col], matrix[col][row]) = (value, value);
        }
    }
    let mut diagonal = [0, 1, 2].map(|axis| matrix[axis][axis]);
    diagonal.sort_unstable_by(f64::total_cmp);
    diagonal
}
