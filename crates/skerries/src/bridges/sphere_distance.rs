//! The [`BoxDistance`] along great circles.

use super::Gap;
use super::box_distance::BoxDistance;
use super::bvh::Bounds;
use crate::grid::sphere::{self, Sphere};
use crate::{Cell, Shape};

/// It measures between the points of a lattice: the centres of cells, or with `inset` their corners.
pub(super) struct SphereDistance {
    sphere: Sphere,
    inset: i32,
    /// For each parallel of the lattice.
    latitudes: Vec<f64>,
    cosines: Vec<f64>,
    down: Down,
    keys_across: Vec<f64>,
    turn: usize,
}

/// What gives the key between two parallels.
enum Down {
    /// Where they are evenly spaced, the key of each offset.
    Keys(Vec<f64>),
    /// The [`Sphere::half_angle`] of each.
    HalfAngles(Vec<(f64, f64)>),
}

impl SphereDistance {
    pub fn new(sphere: Sphere, shape: Shape, gap: Gap) -> Self {
        let inset = i32::from(gap == Gap::Edge);
        let parallels = || (0..=shape.rows).map(|row| row as f64 - f64::from(inset) / 2.0);
        Self {
            sphere,
            inset,
            latitudes: parallels().map(|row| sphere.latitude(row)).collect(),
            cosines: parallels().map(|row| sphere.cosine(row)).collect(),
            down: match sphere.has_even_rows() {
                true => Down::Keys((0..=shape.rows).map(|rows| sphere.key_down(0.0, rows as f64)).collect()),
                false => Down::HalfAngles(parallels().map(|row| sphere.half_angle(row)).collect()),
            },
            keys_across: (0..=shape.cols).map(|cols| sphere.key_across(cols)).collect(),
            turn: if sphere.wraps(shape.cols) { shape.cols } else { sphere.turn().round() as usize },
        }
    }

    #[inline(always)]
    fn key_down(&self, one: i32, other: i32) -> f64 {
        let (one, other) = (one as usize, other as usize);
        match &self.down {
            Down::HalfAngles(of) => (of[one].0 * of[other].1 - of[one].1 * of[other].0).powi(2),
            // Corners that would lie beyond a pole lie on it, and so off the even spacing.
            Down::Keys(_) if self.inset == 1 && self.cosines[one].min(self.cosines[other]) == 0.0 => {
                sphere::haversine((self.latitudes[one] - self.latitudes[other]).abs())
            }
            Down::Keys(keys) => keys[one.abs_diff(other)],
        }
    }

    /// The key of an offset rises to the far side of the Earth and then falls, so the least is at an end.
    #[inline(always)]
    fn least_across(&self, one: Bounds, other: Bounds) -> f64 {
        let least = (one.offsets_to(other).1 - self.inset).max(0);
        let most = (one.right - other.left).max(other.right - one.left) + self.inset;
        self.keys_across[least as usize].min(self.keys_across[most as usize])
    }

    /// The key between the nearest corners of two cells, and whether each is a lower corner.
    fn corners(&self, one: Bounds, other: Bounds) -> (f64, [bool; 2]) {
        let across = self.least_across(one, other);
        let candidates = [[false, false], [false, true], [true, false], [true, true]].map(|lower| {
            let (one, other) = (one.top + i32::from(lower[0]), other.top + i32::from(lower[1]));
            (
                self.key_down(one, other)
                    + self.cosines[one as usize] * self.cosines[other as usize] * across,
                lower,
            )
        });
        candidates.into_iter().fold(candidates[0], |best, next| if next.0 < best.0 { next } else { best })
    }
}

impl BoxDistance for SphereDistance {
    #[inline(always)]
    fn least_key(&self, one: Bounds, other: Bounds) -> f64 {
        if self.inset == 1 && one.extent() + other.extent() == 0 {
            return self.corners(one, other).0;
        }
        let (above, below) = (one.bottom.min(other.bottom) + self.inset, one.top.max(other.top));
        let down = if above < below { self.key_down(above, below) } else { 0.0 };
        let cosine =
            |of: Bounds| self.cosines[of.top as usize].min(self.cosines[(of.bottom + self.inset) as usize]);
        down + cosine(one) * cosine(other) * self.least_across(one, other)
    }

    fn length(&self, key: f64) -> f64 {
        self.sphere.length(key)
    }

    fn key(&self, length: f64) -> f64 {
        self.sphere.key(length)
    }

    fn steps_within(&self, length: f64) -> f64 {
        let tallest =
            self.latitudes.array_windows().map(|[one, next]| (one - next).abs()).fold(0.0, f64::max);
        length / (self.sphere.radius * (self.sphere.width + tallest).to_radians())
    }

    fn periods(&self) -> [Option<usize>; 2] {
        [None, Some(self.turn)]
    }

    fn lower_corners(&self, one: Cell, other: Cell) -> [bool; 2] {
        self.corners(Bounds::of(one), Bounds::of(other)).1
    }
}
