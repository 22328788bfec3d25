//! Where a NIfTI volume lies in its scanner. It is carried from input to output as the file has it.

/// The fields of a NIfTI header that make up its two affine transforms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Affine {
    /// The quaternion's handedness, and a cell's width, height and depth.
    pub(crate) pixdim: [f64; 4],
    pub(crate) unit: u8,
    /// What the quaternion's transform leads to, and the matrix's. 0 means that there is none.
    pub(crate) codes: [f64; 2],
    /// Three parts of the quaternion, its offset, and the three rows of the matrix.
    pub(crate) numbers: [f64; 18],
    /// Whether they came in double precision.
    pub(crate) is_wide: bool,
}

impl Affine {
    /// Whether both put each cell in one place, but for rounding, as far as they say so in the same way.
    pub fn agrees_with(&self, other: &Self) -> bool {
        let both_have = |form: usize| self.codes[form] > 0.0 && other.codes[form] > 0.0;
        let compared = if both_have(1) { 6..18 } else { 0..6 * usize::from(both_have(0)) };
        compared
            .map(|at| (self.numbers[at], other.numbers[at]))
            .all(|(own, other)| (own - other).abs() <= 1e-3 * own.abs().max(1.0))
    }

    /// Whether later planes, and later rows, lie towards the top or the front of a body.
    pub fn rises(&self) -> [bool; 2] {
        let ([b, c, d, ..], matrix) = (self.numbers, &self.numbers[6..]);
        match self.codes.map(|code| code > 0.0) {
            [_, true] => [matrix[10] > 0.0, matrix[5] > 0.0],
            [true, _] => [(b * b + c * c < 0.5) == (self.pixdim[0] >= 0.0), b * b + d * d < 0.5],
            _ => [true; 2],
        }
    }
}
