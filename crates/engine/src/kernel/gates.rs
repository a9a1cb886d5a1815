//! Three-input logic gates. AVX-512 does any of them in one instruction, which compilers often fail to find.

use fearless_simd::prelude::*;

use super::{Lanes, outlined};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn ternary_logic<const TABLE: i32>(
        avx512: Avx512,
        a: std::arch::x86_64::__m512i,
        b: std::arch::x86_64::__m512i,
        c: std::arch::x86_64::__m512i,
    ) -> std::arch::x86_64::__m512i {
        std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a, b, c)
    }
);

#[inline(always)]
pub fn is_avx512(_simd: impl Simd) -> bool {
    #[cfg(target_arch = "x86_64")]
    return _simd.level().as_avx512().is_some();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Defines a gate by its formula. Evaluating the formula on three bytes that spell out all eight inputs
/// gives the truth table that AVX-512 wants.
macro_rules! gate {
    ($(#[$doc:meta])* $name:ident($a:ident, $b:ident, $c:ident) = $formula:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd, V: Lanes<S>>($a: V, $b: V, $c: V) -> V {
            #[cfg(target_arch = "x86_64")]
            if V::LEN == 8 && let Some(avx512) = $a.token().level().as_avx512() {
                const TABLE: u8 = {
                    let $a = 0b1111_0000_u8;
                    let $b = 0b1100_1100_u8;
                    let $c = 0b1010_1010_u8;
                    $formula
                };
                let result = ternary_logic::<{ TABLE as i32 }>(
                    avx512,
                    fearless_simd::u64x8::from_slice(avx512, $a.as_slice()).into(),
                    fearless_simd::u64x8::from_slice(avx512, $b.as_slice()).into(),
                    fearless_simd::u64x8::from_slice(avx512, $c.as_slice()).into(),
                );
                return V::from_slice($a.token(), fearless_simd::u64x8::simd_from(avx512, result).as_slice());
            }
            outlined($a.token(), #[inline(always)] || $formula)
        }
    };
}

gate! {
    /// The low bit of a + b + c.
    sum(a, b, c) = a ^ b ^ c
}
gate! {
    /// The high bit of a + b + c. It shares `a ^ b` with [`sum`].
    carry(a, b, c) = (a & b) | ((a ^ b) & c)
}
gate! {
    /// Where `a` and `b` differ, within a mask.
    differ_within(a, b, mask) = (a ^ b) & mask
}

// The shortest ending for Conway's rule, by exhaustive search. A block of nine holds
// `ones + 2 * (two_a + two_b) + 4 * fours` cells, and the middle one lives if that is 3, or 4 and it is live.
gate! {
    /// Set unless the cells beyond `ones` number 0 or 4.
    not_zero_or_four(fours, two_a, two_b) = (two_a ^ two_b) | (fours & two_a)
}
gate! {
    /// With an even total, the middle cell survives; with an odd one, the total is not 3 or 7.
    candidate(not_zero_or_four, live, ones) = !not_zero_or_four & (live | ones)
}
gate! {
    /// Inverts the candidate for odd totals, and rules out 7.
    verdict(candidate, fours, ones) = (candidate ^ ones) & !(fours & ones)
}

/// Conway's rule from the sums of three rows, in gates of two inputs: four on `a` and `b` alone, and ten more.
/// A search found it, so it is checked against every neighbourhood and not explained.
#[inline(always)]
pub fn conway<S: Simd, V: Lanes<S>>([a1, a2]: [V; 2], [b1, b2]: [V; 2], [c1, c2]: [V; 2], live: V) -> V {
    outlined(
        live.token(),
        #[inline(always)]
        || {
            let odd_twos = a2 ^ b2 ^ c2;
            let outer_ones = a1 ^ c1;
            let first = ((a2 ^ b2 ^ a1) | odd_twos) ^ (a2 & b2);
            let second = ((a1 ^ b1) | outer_ones) ^ odd_twos;
            first & ((outer_ones ^ b1) | live) & !second
        },
    )
}

// Which cells have this many pairs: `two_a + two_b + 2 * fours`.
gate! { no_pairs(two_a, two_b, fours) = !(two_a | two_b | fours) }
gate! { one_pair(two_a, two_b, fours) = (two_a ^ two_b) & !fours }
gate! { two_pairs(two_a, two_b, fours) = !(two_a ^ two_b) & (two_a ^ fours) }
gate! { three_pairs(two_a, two_b, fours) = (two_a ^ two_b) & fours }
gate! { four_pairs(two_a, two_b, fours) = two_a & two_b & fours }

/// `so_far`, and those of the `chosen` cells for which bit `2 * a + b` of the table is set.
#[inline(always)]
pub fn case<S: Simd, V: Lanes<S>, const TABLE: u8>(so_far: V, chosen: V, a: V, b: V) -> V {
    let entry = |bit: u8| u64::from(TABLE >> bit & 1).wrapping_neg();
    let neither = entry(0b00);
    let only_b = entry(0b01);
    let only_a = entry(0b10);
    let both = entry(0b11);
    outlined(
        a.token(),
        #[inline(always)]
        || {
            let function =
                (b & (neither ^ only_b)) ^ (a & (neither ^ only_a)) ^ (a & b & (neither ^ only_b ^ only_a ^ both));
            so_far | chosen & (function ^ neither)
        },
    )
}
