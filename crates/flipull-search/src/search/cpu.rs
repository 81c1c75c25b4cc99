//! All that depends on the processor, and all of the crate's `unsafe` code.
//!
//! The search is written once, as plain loops that the compiler can vectorise. It is compiled for
//! each [`Level`], and the best one that the processor has is picked at run time. Only
//! [`prefetch`] and [`Cpu::select`] have no portable spelling. Every level gives the same results.

/// How many words a vector register holds at most. Arrays are padded by this much.
pub(crate) const VECTOR: usize = 8;

/// Starts to load `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(value.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Work to be compiled for each level. `run` and all that is hot under it must be
/// `#[inline(always)]`, or it is compiled for the portable level only.
pub(crate) trait Job {
    type Output;

    fn run(self, cpu: impl Cpu) -> Self::Output;
}

/// A value of such a type exists only on a processor that has its instructions.
pub(crate) trait Cpu: Copy {
    /// How many positions it fires at once.
    const WORDS: usize = 1;

    /// Copies the items of `from`, a structure of arrays, whose flags have `bit` to `to`, from index
    /// `at` on. It returns the index after them, and may write junk to the next `VECTOR` items. The
    /// flags are a whole number of vectors.
    #[inline(always)]
    fn select<const FROM: usize, const TO: usize>(
        self,
        flags: &[u64],
        bit: u64,
        from: &[[u64; FROM]],
        to: &mut [[u64; TO]],
        mut at: usize,
    ) -> usize {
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Cpu for Portable {}

/// A set of instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(x86::Avx512),
}

impl Level {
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

    /// The names of the levels that are compiled in, and that this processor lacks.
    #[cfg(test)]
    pub(crate) fn missing() -> impl Iterator<Item = &'static str> {
        let names: &[&str] = if cfg!(target_arch = "x86_64") { &["AVX2", "AVX-512"] } else { &[] };
        // Each level includes the one before it.
        names.iter().copied().skip(Self::available().count() - 1)
    }

    pub(crate) fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => job.run(Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => cpu.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(cpu) => cpu.run(job),
        }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m512i, _mm512_maskz_compress_epi64, _mm512_test_epi64_mask};
    use std::mem::transmute;

    use super::{Cpu, Job, VECTOR};

    /// Defines a proof that the processor has some features, from the one list that is both
    /// detected and enabled.
    macro_rules! level {
        ($name:ident: $($feature:tt),+) => {
            #[derive(Clone, Copy, Debug)]
            pub(crate) struct $name(());

            impl $name {
                pub(super) fn detect() -> Option<Self> {
                    ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
                }

                pub(super) fn run<J: Job>(self, job: J) -> J::Output {
                    $(#[target_feature(enable = $feature)])+
                    fn with_features<J: Job>(cpu: $name, job: J) -> J::Output {
                        job.run(cpu)
                    }
                    // SAFETY: `self` comes only from `detect`, which found these features.
                    unsafe { with_features(self, job) }
                }
            }
        };
    }

    level!(Avx2: "popcnt", "lzcnt", "bmi1", "bmi2", "avx2");
    level!(Avx512: "popcnt", "lzcnt", "bmi1", "bmi2", "avx512f", "avx512bw", "avx512cd",
        "avx512dq", "avx512vl", "avx512vpopcntdq");

    impl Cpu for Avx2 {
        const WORDS: usize = VECTOR / 2;
    }

    impl Cpu for Avx512 {
        const WORDS: usize = VECTOR;

        #[inline(always)]
        fn select<const FROM: usize, const TO: usize>(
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
