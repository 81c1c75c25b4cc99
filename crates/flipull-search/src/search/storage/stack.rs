//! A stack that keeps its top in a small vector and the rest in pages, so it never moves to grow.

use bytemuck::Pod;

use super::memory::{Memory, OutOfMemory, PAGE_BYTES, Page};

#[derive(Clone, Debug, Default)]
pub(crate) struct Stack<T> {
    top: Vec<T>,
    full_pages: Vec<Page>,
}

impl<T: Pod> Stack<T> {
    const PER_PAGE: usize = PAGE_BYTES / size_of::<T>();

    /// Forgets the items. Their pages are freed by [`Memory::restart`].
    pub(crate) fn clear(&mut self) {
        self.top.clear();
        self.full_pages.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.full_pages.len() * Self::PER_PAGE + self.top.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.top.is_empty() && self.full_pages.is_empty()
    }

    pub(crate) fn get(&self, index: usize, memory: &Memory) -> T {
        let page = self.full_pages.get(index / Self::PER_PAGE);
        page.map_or(&self.top[..], |&page| memory.load(page))[index % Self::PER_PAGE]
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T, memory: &mut Memory) -> Result<(), OutOfMemory> {
        if self.top.len() == Self::PER_PAGE {
            self.spill(memory)?;
        }
        self.top.push(item);
        Ok(())
    }

    pub(crate) fn extend(
        &mut self,
        mut items: &[T],
        memory: &mut Memory,
    ) -> Result<(), OutOfMemory> {
        while let Some((fitting, rest)) = items.split_at_checked(Self::PER_PAGE - self.top.len()) {
            self.top.extend_from_slice(fitting);
            self.spill(memory)?;
            items = rest;
        }
        self.top.extend_from_slice(items);
        Ok(())
    }

    /// Moves items from the top to `out`, until that has `wanted` or the stack is empty.
    pub(crate) fn pop_into(&mut self, out: &mut Vec<T>, wanted: usize, memory: &mut Memory) {
        while out.len() < wanted {
            if self.top.is_empty() {
                let Some(page) = self.full_pages.pop() else { return };
                self.top.extend_from_slice(memory.load(page));
                memory.release(page);
            }
            let keep = self.top.len().saturating_sub(wanted - out.len());
            out.extend_from_slice(&self.top[keep..]);
            self.top.truncate(keep);
        }
    }

    #[cold]
    fn spill(&mut self, memory: &mut Memory) -> Result<(), OutOfMemory> {
        self.full_pages.push(memory.store(&self.top)?);
        self.top.clear();
        Ok(())
    }
}
