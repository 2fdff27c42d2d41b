//! The random numbers behind hills, gusts and belts.
//!
//! A saved world holds only their seeds, so the sequence must never change. General-purpose crates
//! do not promise that, and so the algorithm is fixed here: `wyrand` of wyhash, final versions 4.2 and 4.3.

/// A seeded sequence of random numbers that is the same in every release and on every platform.
pub(crate) struct Random(u64);

impl Random {
    pub fn with_seed(seed: u64) -> Self {
        Self(seed)
    }

    pub fn u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }

    /// Uniform in `0..1`: the top 63 bits over 2⁶³, drawn again if that rounds up to 1.
    pub fn f64(&mut self) -> f64 {
        loop {
            let fraction = (self.u64() >> 1) as f64 / (1_u64 << 63) as f64;
            if fraction < 1.0 {
                return fraction;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values are those of `wyrand` in the reference implementation, `wyhash.h`.
    #[test]
    fn the_sequence_is_that_of_the_reference_implementation() {
        for (seed, expected) in [
            (0, [0x9a45_cd88_8d59_f0d6, 0x0144_5b6a_1896_63f5, 0x1842_218b_97e7_a496]),
            (42, [0xca71_d87c_7698_3989, 0x7e5b_a615_5208_5fc6, 0xcdf1_01e3_bab8_8b9f]),
            (u64::MAX, [0x10ba_1525_e333_549e, 0x205f_b8bd_5917_10a9, 0x9fda_ea1b_39c1_49ae]),
        ] {
            let mut random = Random::with_seed(seed);
            assert_eq!([(); 3].map(|()| random.u64()), expected);
        }
    }
}
