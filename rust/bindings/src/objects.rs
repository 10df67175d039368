//! Python objects made more cheaply than PyO3 makes them. All the bindings' `unsafe` code is here.
//!
//! To allocate an object and free it again takes longer than to play a move. So the classes of which a
//! search makes millions keep their last few objects, and fill one anew once its user has let go of it.
//! That rests on exact reference counts, so it is not done where there is no interpreter lock.

#![expect(unsafe_code, reason = "benchmarks/positions.py and compare.py show the gain")]

use std::cell::{Cell, RefCell, UnsafeCell};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pyclass::boolean_struct::True;
use pyo3::sync::critical_section::with_critical_section;
use pyo3::types::PyList;
use pyo3::{PyClass, PyClassInitializer, ffi};

const HAS_LOCK: bool = cfg!(not(Py_GIL_DISABLED));

/// The last `N` objects that one call has made. Their class must have no weak references, and hold no
/// object that could refer back to one of them.
pub struct Spares<T, const N: usize> {
    objects: UnsafeCell<[Option<Py<T>>; N]>,
    last: Cell<usize>,
}

// SAFETY: The fields are touched only where there is an interpreter lock, by a thread that shows with a
// `Python` that it has that lock.
unsafe impl<T, const N: usize> Sync for Spares<T, N> {}

impl<T: PyClass + Into<PyClassInitializer<T>>, const N: usize> Spares<T, N> {
    pub const fn new() -> Self {
        Self { objects: UnsafeCell::new([const { None }; N]), last: Cell::new(0) }
    }

    /// The oldest object, if nothing else refers to it any more. If something does, [`Spares::make`]
    /// puts a new one in its place.
    #[inline(always)]
    pub fn take<'py>(&self, py: Python<'py>) -> Option<Bound<'py, T>> {
        if !HAS_LOCK {
            return None;
        }
        self.last.set((self.last.get() + 1) % N);
        // SAFETY: This thread has the lock, and runs no other code while it borrows the slot.
        let object = unsafe { (*self.objects.get())[self.last.get()].as_ref()? };
        // SAFETY: The slot keeps the object alive.
        let is_spare = unsafe { ffi::Py_REFCNT(object.as_ptr()) } == 1;
        is_spare.then(|| shared(py, object))
    }

    /// A new object, which is kept in order to be used again.
    #[inline(never)]
    pub fn make<'py>(&self, py: Python<'py>, value: T) -> PyResult<Bound<'py, T>> {
        let object = Bound::new(py, value)?;
        // SAFETY: Every class of PyO3's supports the collector. This one can be in no cycle, so the
        // collector need not visit it, and then cannot hand it to a caller of `gc.get_objects` either.
        unsafe { ffi::PyObject_GC_UnTrack(object.as_ptr().cast()) };
        if HAS_LOCK {
            let kept = object.clone().unbind();
            // SAFETY: This thread has the lock, and the borrow ends before the old object is dropped.
            let old = unsafe { (*self.objects.get())[self.last.get()].replace(kept) };
            old.into_iter().for_each(|old| old.drop_ref(py));
        }
        Ok(object)
    }
}

impl<T: PyClass<Frozen = True> + Sync + Into<PyClassInitializer<T>>, const N: usize> Spares<T, N> {
    /// An object of a frozen class, with the value that `write` makes of an earlier one, or else of a
    /// `blank`. `write` must run no Python code.
    #[inline(always)]
    pub fn fill<'py>(
        &self,
        py: Python<'py>,
        blank: impl FnOnce() -> T,
        write: impl FnOnce(&mut T) -> PyResult<()>,
    ) -> PyResult<Bound<'py, T>> {
        let (spare, mut fresh) = (self.take(py), None);
        write(match &spare {
            Some(object) => {
                let value = object.as_ptr().with_addr(std::ptr::from_ref(object.get()).addr());
                // SAFETY: That is the object's value, by a pointer that may write to the whole object.
                // Only the slot and `object` refer to the object, so nothing else has borrowed it.
                unsafe { &mut *value.cast::<T>() }
            }
            None => fresh.insert(blank()),
        })?;
        match spare {
            Some(object) => Ok(object),
            None => self.make(py, fresh.expect("it is made where there is no spare")),
        }
    }
}

/// The changing value of a frozen class, which threads use in turn. PyO3's own check of borrows takes
/// an atomic operation, and three of those are a tenth of a copy and a move.
pub struct InTurn<T>(RefCell<T>);

// SAFETY: A shared reference gives the cell only to `InTurn::with`, inside the critical section of the
// one object that owns it. Where there is an interpreter lock, that lock serves in its place.
unsafe impl<T: Send> Sync for InTurn<T> {}

/// The error of [`InTurn::with`]. It has no size, so a result need not be copied out of its way.
pub struct InUse;

impl From<InUse> for PyErr {
    #[cold]
    fn from(_: InUse) -> Self {
        PyRuntimeError::new_err("another call is using this object")
    }
}

impl<T> InTurn<T> {
    pub fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    /// Does `work` on the value of `owner`, once no other thread is using it.
    ///
    /// `work` must run no Python code and make no Python object, since either can give another thread
    /// its turn. That thread would get an error.
    #[inline(always)]
    pub fn with<C, R>(owner: &Bound<'_, C>, work: impl FnOnce(&mut T) -> R) -> Result<R, InUse>
    where
        C: PyClass<Frozen = True> + Sync + AsRef<Self>,
    {
        with_critical_section(
            owner.as_any(),
            #[inline(always)]
            || match owner.get().as_ref().0.try_borrow_mut() {
                Ok(mut value) => Ok(work(&mut value)),
                Err(_) => Err(InUse),
            },
        )
    }
}

/// One more reference to `object`.
#[inline(always)]
pub fn shared<'py, T: PyClass>(py: Python<'py>, object: &Py<T>) -> Bound<'py, T> {
    if !HAS_LOCK {
        return object.bind(py).clone();
    }
    // SAFETY: This is what `Py_INCREF` is in the stable interface of Python 3.11, which every later
    // version must honour. PyO3 makes a call in its place. This thread has the lock, and the new
    // reference is to an object of the class `T`.
    unsafe {
        *object.as_ptr().cast::<ffi::Py_ssize_t>() += 1;
        Bound::from_owned_ptr(py, object.as_ptr()).cast_into_unchecked()
    }
}

/// A list of what `make` gives for each of `items`.
#[inline(always)]
pub fn list<'py, I, T>(
    py: Python<'py>,
    items: impl ExactSizeIterator<Item = I>,
    mut make: impl FnMut(I) -> PyResult<Bound<'py, T>>,
) -> PyResult<Bound<'py, PyList>> {
    let (length, mut filled) = (items.len() as ffi::Py_ssize_t, 0);
    // SAFETY: The call gives a new list, or null with an exception.
    let list =
        unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyList_New(length))?.cast_into_unchecked() };
    for item in items.take(length as usize) {
        let object = make(item)?;
        // SAFETY: The index is in range, and the list takes over the reference. A list that is dropped
        // while some of its places are still null skips those.
        unsafe { ffi::PyList_SetItem(Bound::as_ptr(&list), filled, object.into_ptr()) };
        filled += 1;
    }
    assert_eq!(filled, length, "there are as many items as the iterator said");
    Ok(list)
}
