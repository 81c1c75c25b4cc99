//! All that depends on the processor, and all of the crate's `unsafe` code.
//!
//! Each pass of the search is written once, as a plain loop that the compiler can vectorise. It is
//! compiled for each [`InstructionSet`], and the best that the processor has is picked at run time.
//! Only [`prefetch`], [`sums_within`] and [`InstructionSet::select`] have no portable spelling that is
//! fast. Every set gives the same results.

/// How many words a vector register holds at most. Arrays are padded by this much.
pub(crate) const VECTOR: usize = 8;

/// A byte for each of so many items as one instruction can test.
type Flags = [u8; 16];

/// Starts to load `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    // SAFETY: every such processor has the instruction, and a prefetch of any address changes
    // nothing.
    #[allow(unused_unsafe, reason = "other processors get no prefetch")]
    unsafe {
        cfg_select! {
            target_arch = "x86_64" => {
                use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                _mm_prefetch::<_MM_HINT_T0>(value.cast());
            }
            target_arch = "aarch64" => {
                std::arch::asm!(
                    "prfm pldl1keep, [{}]",
                    in(reg) value.addr(),
                    options(nomem, nostack, preserves_flags),
                );
            }
            _ => { let _ = value; }
        }
    }
}

/// A bit for each lane in which `a` and `b` add up to at most `most`. The sums saturate.
#[inline(always)]
pub(crate) fn sums_within(a: &[i16; 16], b: &[i16; 16], most: i16) -> u16 {
    cfg_select! {
        // SAFETY: every x86-64 processor has SSE2, and any 32 bytes are two valid vectors.
        target_arch = "x86_64" => unsafe {
            use std::arch::x86_64::*;
            let [a, b] = std::mem::transmute::<[[i16; 16]; 2], [[__m128i; 2]; 2]>([*a, *b]);
            let over = |half: usize| _mm_cmpgt_epi16(_mm_adds_epi16(a[half], b[half]), _mm_set1_epi16(most));
            !_mm_movemask_epi8(_mm_packs_epi16(over(0), over(1))) as u16
        }
        _ => portable_sums_within(a, b, most),
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
fn portable_sums_within(a: &[i16; 16], b: &[i16; 16], most: i16) -> u16 {
    (0..16).fold(0, |bits, lane| bits | u16::from(a[lane].saturating_add(b[lane]) <= most) << lane)
}

/// A bit for each of `flags` that has the bit with this `number`.
#[inline(always)]
fn having_bit(flags: &Flags, number: usize) -> u16 {
    cfg_select! {
        // SAFETY: every x86-64 processor has SSE2, and any 16 bytes are a valid vector.
        target_arch = "x86_64" => unsafe {
            use std::arch::x86_64::*;
            let flags = std::mem::transmute::<Flags, __m128i>(*flags);
            _mm_movemask_epi8(_mm_sll_epi64(flags, _mm_cvtsi32_si128(7 - number as i32))) as u16
        }
        _ => portable_having_bit(flags, number),
    }
}

#[cfg(any(test, not(target_arch = "x86_64")))]
fn portable_having_bit(flags: &Flags, number: usize) -> u16 {
    // A product with this has the lowest bits of eight bytes side by side, in its top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = u128::from_le_bytes(*flags) >> number & (u128::MAX / 0xFF);
    let of_eight = |flags: u64| (flags.wrapping_mul(GATHER) >> 56) as u8;
    u16::from_le_bytes([of_eight(flags as u64), of_eight((flags >> u64::BITS) as u64)])
}

/// Instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum InstructionSet {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl InstructionSet {
    /// Those of this processor, from the slowest to the fastest.
    pub(crate) fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            x86::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            x86::Avx512::detect().map(Self::Avx512),
        ]
        .into_iter()
        .flatten()
    }

    /// The names of the sets that are compiled in, and that this processor lacks.
    #[cfg(test)]
    pub(crate) fn missing() -> impl Iterator<Item = &'static str> {
        let names: &[&str] = if cfg!(target_arch = "x86_64") { &["AVX2", "AVX-512"] } else { &[] };
        // Each set includes the one before it.
        names.iter().copied().skip(Self::available().count() - 1)
    }

    /// Runs the copy of `pass` that is compiled for this set, which it gets as a constant. It and
    /// all that is hot under it must be `#[inline(always)]`, or there is only the portable copy.
    ///
    /// It should write only to `output`. As a parameter, that is known to overlap nothing that the
    /// pass reads, without which few loops would vectorise.
    #[inline(always)]
    pub(crate) fn run<O: ?Sized, T>(
        self,
        output: &mut O,
        pass: impl FnOnce(Self, &mut O) -> T,
    ) -> T {
        match self {
            Self::Portable => pass(Self::Portable, output),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(output, pass),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.run(output, pass),
        }
    }

    /// How many positions it fires at once.
    #[inline(always)]
    pub(crate) fn words(self) -> usize {
        match self {
            Self::Portable => 1,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => VECTOR / 2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => VECTOR,
        }
    }

    /// Copies the items of `from`, a structure of arrays, whose flags have the bit with this `number` to
    /// `to`, from index `at` on. It returns the index after them, and may write junk to the next `VECTOR`
    /// items. The flags from `count` on must be 0.
    #[inline(always)]
    pub(crate) fn select<const FROM: usize, const TO: usize>(
        self,
        (flags, count): (&[u8; FROM], usize),
        number: usize,
        from: &[[u64; FROM]],
        to: &mut [[u64; TO]],
        mut at: usize,
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(cpu) = self {
            for (nth, flags) in flags.as_chunks().0[..count.div_ceil(16)].iter().enumerate() {
                let [low, high] = having_bit(flags, number).to_le_bytes();
                at = cpu.compress(low, 2 * nth, from, to, at);
                at = cpu.compress(high, 2 * nth + 1, from, to, at);
            }
            return at;
        }
        // The end of the inner loop cannot be predicted, so it takes as many items as a word has bits.
        for (group, flags) in flags.as_chunks::<64>().0[..count.div_ceil(64)].iter().enumerate() {
            let parts = flags.as_chunks().0.iter().map(|flags| having_bit(flags, number));
            let mut chosen = parts.rfold(0, |later, part| later << u16::BITS | u64::from(part));
            while chosen != 0 {
                let index = (64 * group + chosen.trailing_zeros() as usize) % FROM;
                for (from, to) in from.iter().zip(&mut *to) {
                    to[at] = from[index];
                }
                chosen &= chosen - 1;
                at += 1;
            }
        }
        at
    }
}

impl Default for InstructionSet {
    fn default() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m512i, _mm512_maskz_compress_epi64};
    use std::mem::transmute;

    use super::{InstructionSet, VECTOR};

    /// Defines a proof that the processor has some features, from the one list that is both
    /// detected and enabled.
    macro_rules! instruction_set {
        ($name:ident: $($feature:tt),+) => {
            #[derive(Clone, Copy, Debug)]
            pub(crate) struct $name(());

            impl $name {
                pub(super) fn detect() -> Option<Self> {
                    ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
                }

                pub(super) fn run<O: ?Sized, T>(
                    self,
                    output: &mut O,
                    pass: impl FnOnce(InstructionSet, &mut O) -> T,
                ) -> T {
                    $(#[target_feature(enable = $feature)])+
                    fn with_features<O: ?Sized, T>(
                        cpu: $name,
                        output: &mut O,
                        pass: impl FnOnce(InstructionSet, &mut O) -> T,
                    ) -> T {
                        pass(InstructionSet::$name(cpu), output)
                    }
                    // SAFETY: `self` comes only from `detect`, which found these features.
                    unsafe { with_features(self, output, pass) }
                }
            }
        };
    }

    instruction_set!(Avx2: "popcnt", "lzcnt", "bmi1", "bmi2", "avx2");
    // Processors without the last of these lower their clock for AVX-512, and are faster with AVX2.
    instruction_set!(Avx512: "popcnt", "lzcnt", "bmi1", "bmi2", "avx512f", "avx512bw", "avx512cd",
        "avx512dq", "avx512vl", "avx512vpopcntdq");

    impl Avx512 {
        /// [`InstructionSet::select`] for the `nth` vector of `from`, with a bit for each item.
        #[inline(always)]
        pub(super) fn compress<const FROM: usize, const TO: usize>(
            self,
            chosen: u8,
            nth: usize,
            from: &[[u64; FROM]],
            to: &mut [[u64; TO]],
            at: usize,
        ) -> usize {
            type Words = [u64; VECTOR];
            for (from, to) in from.iter().zip(to) {
                // SAFETY: `self` proves AVX-512F. Both types are 64 bytes, and any bytes are a valid
                // value of either.
                let packed = unsafe {
                    let words = transmute::<Words, __m512i>(from.as_chunks().0[nth]);
                    transmute::<__m512i, Words>(_mm512_maskz_compress_epi64(chosen, words))
                };
                to[at..at + VECTOR].copy_from_slice(&packed);
            }
            at + chosen.count_ones() as usize
        }
    }
}

#[test]
fn having_bit_is_its_portable_twin() {
    for (seed, number) in (0..=u8::MAX).flat_map(|seed| (0..8).map(move |number| (seed, number))) {
        let flags = std::array::from_fn(|nth| seed.wrapping_mul(nth as u8 + 1) ^ nth as u8);
        let expected: u16 = (0..16).map(|nth| u16::from(flags[nth] >> number & 1) << nth).sum();
        assert_eq!(
            [having_bit(&flags, number), portable_having_bit(&flags, number)],
            [expected; 2]
        );
    }
}

#[test]
fn sums_within_is_its_portable_twin() {
    let (a, b) = (std::array::from_fn(|lane| 2100 * lane as i16), [7, 16384, 0, 300].repeat(4));
    for most in (0..=i16::MAX).step_by(7) {
        let b = b.as_array().unwrap();
        assert_eq!(sums_within(&a, b, most), portable_sums_within(&a, b, most));
    }
}
