//! All that depends on the processor, and all of the crate's `unsafe` code.
//!
//! Each pass of the search is written once, as a plain loop that the compiler can vectorise. It is
//! compiled for each [`InstructionSet`], and the best that the processor has is picked at run time.
//! Only [`prefetch`], [`sums_within`] and [`InstructionSet::select`] have no portable spelling that is
//! fast. Every set gives the same results.

/// How many words a vector register holds at most. Arrays are padded by this much.
pub(crate) const VECTOR: usize = 8;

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

    /// Copies the items of `from`, a structure of arrays, whose flags have `bit` to `to`, from index
    /// `at` on. It returns the index after them, and may write junk to the next `VECTOR` items. The
    /// flags are a whole number of vectors.
    #[inline(always)]
    pub(crate) fn select<const FROM: usize, const TO: usize>(
        self,
        flags: &[u64],
        bit: u64,
        from: &[[u64; FROM]],
        to: &mut [[u64; TO]],
        mut at: usize,
    ) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(cpu) = self {
            return cpu.select(flags, bit, from, to, at);
        }
        for (group, flags) in flags.chunks(64).enumerate() {
            let mut chosen = flags
                .iter()
                .enumerate()
                .fold(0, |set, (index, flags)| set | u64::from(flags & bit != 0) << index);
            while chosen != 0 {
                let index = 64 * group + chosen.trailing_zeros() as usize;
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
    use std::arch::x86_64::{__m512i, _mm512_maskz_compress_epi64, _mm512_test_epi64_mask};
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
    instruction_set!(Avx512: "popcnt", "lzcnt", "bmi1", "bmi2", "avx512f", "avx512bw", "avx512cd",
        "avx512dq", "avx512vl", "avx512vpopcntdq");

    impl Avx512 {
        #[inline(always)]
        pub(super) fn select<const FROM: usize, const TO: usize>(
            self,
            flags: &[u64],
            bit: u64,
            from: &[[u64; FROM]],
            to: &mut [[u64; TO]],
            mut at: usize,
        ) -> usize {
            type Words = [u64; VECTOR];
            // SAFETY: both types are 64 bytes, and any bytes are a valid value of either.
            let vector = |words: Words| unsafe { transmute::<Words, __m512i>(words) };
            for (group, &flags) in flags.as_chunks().0.iter().enumerate() {
                // SAFETY: `self` proves AVX-512F.
                let chosen =
                    unsafe { _mm512_test_epi64_mask(vector(flags), vector([bit; VECTOR])) };
                for (from, to) in from.iter().zip(&mut *to) {
                    let words = vector(from.as_chunks().0[group]);
                    // SAFETY: as for the two blocks above.
                    let packed = unsafe {
                        transmute::<__m512i, Words>(_mm512_maskz_compress_epi64(chosen, words))
                    };
                    to[at..at + VECTOR].copy_from_slice(&packed);
                }
                at += chosen.count_ones() as usize;
            }
            at
        }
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
