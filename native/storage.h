/* What compiled modules do in C. `lowering.py` says where each is used. Nothing here is a rule. */
#include <Python.h>

/* A copy of a value's fields, as another class. The caller counts the references. A frozen value
   is in no cycle, so the collector is spared it. */
static inline PyObject *sr_clone(PyObject *old, PyTypeObject *kind, size_t size) {
    PyObject *made = kind->tp_alloc(kind, 0);
    if (!made) return NULL;
    PyObject_GC_UnTrack(made);
    memcpy(made + 1, old + 1, size - sizeof(PyObject));
    return made;
}

static inline PyObject *sr_new(PyTypeObject *kind) {
    PyObject *none = PyTuple_New(0), *made = none ? kind->tp_new(kind, none, NULL) : NULL;
    Py_XDECREF(none);
    return made;
}

static inline void sr_recast(PyObject *value, PyTypeObject *kind) {
    PyObject *former = (PyObject *)Py_TYPE(value);
    Py_INCREF(kind);
    Py_SET_TYPE(value, kind);
    Py_DECREF(former);
}

static inline long long sr_size_of(long long mask) {
    long long size = 0;
    for (; mask > 0; mask &= mask - 1) size++;
    return size;
}

/* items[index], for a named tuple. */
static inline PyObject *sr_item(PyObject *items, Py_ssize_t index) {
    if (PyTuple_Check(items) && (size_t)index < (size_t)PyTuple_GET_SIZE(items))
        return Py_NewRef(PyTuple_GET_ITEM(items, index));
    return PySequence_GetItem(items, index);
}

/* items.count(item), for values that exist only once. */
static inline Py_ssize_t sr_count_of(PyObject *items, PyObject *item) {
    Py_ssize_t count = 0;
    if (!PyTuple_Check(items)) return PySequence_Count(items, item);
    for (Py_ssize_t n = PyTuple_GET_SIZE(items); n--;) count += PyTuple_GET_ITEM(items, n) == item;
    return count;
}

static inline PyObject *sr_replaced(PyObject *items, Py_ssize_t index, PyObject *item) {
    PyObject *made;
    if (!PyTuple_Check(items) || (size_t)index >= (size_t)PyTuple_GET_SIZE(items))
        return PyErr_Format(PyExc_IndexError, "no item %zd of a tuple", index);
    if (!(made = PyTuple_New(PyTuple_GET_SIZE(items)))) return NULL;
    for (Py_ssize_t n = PyTuple_GET_SIZE(items); n--;)
        PyTuple_SET_ITEM(made, n, Py_NewRef(n == index ? item : PyTuple_GET_ITEM(items, n)));
    return made;
}

/* function(first, *rest), without making a tuple. */
static inline PyObject *sr_call_with(PyObject *function, PyObject *first, PyObject *rest) {
    PyObject *few[8] = {first}, **all = few, *result;
    Py_ssize_t size = PyTuple_Size(rest);
    if (size < 0) return NULL;
    if (size >= 8 && !(all = PyMem_New(PyObject *, size + 1))) return PyErr_NoMemory();
    all[0] = first;
    for (Py_ssize_t n = size; n--;) all[n + 1] = PyTuple_GET_ITEM(rest, n);
    result = PyObject_Vectorcall(function, all, size + 1, NULL);
    if (all != few) PyMem_Free(all);
    return result;
}

/* In front of each cached function stand its latest results, found by the addresses of the
   arguments, which an entry keeps alive. A miss asks the function's own cache. */
#define SR_BITS 12
#define SR_PLACE(word) ((unsigned long long)(word) * 0x9E3779B97F4A7C15ULL >> (64 - SR_BITS))

/* Store the arguments and, last, the result, unless that is an error. */
static inline PyObject *sr_keep(PyObject **entry, PyObject **fresh, int size) {
    PyObject *stale[7];
    if (!fresh[size - 1]) return NULL;
    /* The entry is whole before anything is freed, since that can run any code. */
    for (int n = 0; n < size; n++) stale[n] = entry[n], entry[n] = Py_XNewRef(fresh[n]);
    for (int n = 0; n < size; n++) Py_XDECREF(stale[n]);
    return fresh[size - 1];
}

static inline PyObject *sr_recall(int size, PyObject *function, PyObject *a, PyObject *b,
                                  PyObject *c, PyObject *d, PyObject *e) {
    /* Two entries share a place, the newer first, so that two keys that meet there both stay. */
    static PyObject *entries[1 << (SR_BITS - 1)][2][7];
    size_t word = (size_t)function + 3 * (size_t)a + 17 * (size_t)b + 97 * (size_t)c
                  + 593 * (size_t)d + 3571 * (size_t)e;
    PyObject *(*pair)[7] = entries[SR_PLACE(word) / 2];
    for (int n = 0; n < 2; n++)
        if (pair[n][0] == function && pair[n][1] == a && pair[n][2] == b && pair[n][3] == c
            && pair[n][4] == d && pair[n][5] == e)
            return Py_NewRef(pair[n][6]);
    PyObject *fresh[7] = {function, a, b, c, d, e}, *older;
    fresh[6] = PyObject_Vectorcall(function, fresh + 1, size, NULL);
    for (int n = 0; n < 7; n++) older = pair[1][n], pair[1][n] = pair[0][n], pair[0][n] = older;
    return sr_keep(pair[0], fresh, 7);
}
#define sr_recall_0(f) sr_recall(0, f, 0, 0, 0, 0, 0)
#define sr_recall_1(f, a) sr_recall(1, f, a, 0, 0, 0, 0)
#define sr_recall_2(f, a, b) sr_recall(2, f, a, b, 0, 0, 0)
#define sr_recall_3(f, a, b, c) sr_recall(3, f, a, b, c, 0, 0)
#define sr_recall_4(f, a, b, c, d) sr_recall(4, f, a, b, c, d, 0)
#define sr_recall_5(f, a, b, c, d, e) sr_recall(5, f, a, b, c, d, e)

/* table[key], for a `Fixed` dict. */
static inline PyObject *sr_look_up(PyObject *table, PyObject *key) {
    static PyObject *entries[1 << SR_BITS][3];
    PyObject **entry = entries[SR_PLACE((size_t)table + 3 * (size_t)key)];
    if (entry[0] == table && entry[1] == key) return Py_NewRef(entry[2]);
    PyObject *fresh[3] = {table, key, PyObject_GetItem(table, key)};
    return sr_keep(entry, fresh, 3);
}

/* A function of one set of spaces, with no other cache. Such functions are never freed. */
static inline PyObject *sr_recall_set(PyObject *function, long long mask) {
    static struct { PyObject *function, *result; long long mask; } entries[1 << SR_BITS];
    size_t place = SR_PLACE((size_t)function + mask);
    PyObject *number, *result, *stale;
    if (entries[place].function == function && entries[place].mask == mask)
        return Py_NewRef(entries[place].result);
    if (!(number = PyLong_FromLongLong(mask))) return NULL;
    result = PyObject_CallOneArg(function, number);
    Py_DECREF(number);
    if (!result) return NULL;
    stale = entries[place].result;
    entries[place].function = function, entries[place].mask = mask;
    entries[place].result = Py_NewRef(result);
    Py_XDECREF(stale);
    return result;
}
