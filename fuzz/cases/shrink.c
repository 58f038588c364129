#include "cases/shrink.h"

typedef struct shrinker {
    json_t *root;
    wfc_shrink_test *still_fails;
    void *context;
    uint32_t tries;
    bool shrunk; /* in this pass */
} shrinker;

static bool keeps_finding(shrinker *self) {
    if (self->tries == 0) {
        return false;
    }
    self->tries--;
    const bool kept = self->still_fails(self->context, self->root);
    self->shrunk |= kept;
    return kept;
}

static bool cut_items(shrinker *self, json_t *array, size_t start, size_t count) {
    json_t *before = json_copy(array);
    for (size_t i = 0; i < count; i++) {
        json_array_remove(array, start);
    }
    const bool kept = keeps_finding(self);
    if (!kept) {
        json_array_clear(array);
        json_array_extend(array, before);
    }
    json_decref(before);
    return kept;
}

/* From the end, where a cut renumbers nothing. */
static void shrink_array(shrinker *self, json_t *array) {
    for (size_t run = json_array_size(array); run > 0; run /= 2) {
        for (size_t end = json_array_size(array); end >= run && self->tries > 0; end -= run) {
            cut_items(self, array, end - run, run);
        }
    }
}

static void shrink_object(shrinker *self, json_t *object) {
    json_t *keys = json_copy(object);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(keys, key, value) {
        json_t *before = json_copy(object);
        json_object_del(object, key);
        if (!keeps_finding(self)) {
            /* All over again, so that the keys keep their order. */
            json_object_clear(object);
            json_object_update(object, before);
        }
        json_decref(before);
    }
    json_decref(keys);
}

static void shrink_integer(shrinker *self, json_t *number) {
    json_int_t value = json_integer_value(number);
    for (json_int_t step = value; step > 0; step = step / 2 < value ? step / 2 : value) {
        json_integer_set(number, value - step);
        value -= keeps_finding(self) ? step : 0;
    }
    json_integer_set(number, value);
}

/* Breadth first, so that the large cuts come before the small. */
static void shrink_once(shrinker *self) {
    json_t *queue = json_array();
    json_array_append(queue, self->root);
    for (size_t i = 0; i < json_array_size(queue) && self->tries > 0; i++) {
        json_t *node = json_array_get(queue, i);
        if (json_is_array(node)) {
            shrink_array(self, node);
            json_array_extend(queue, node);
        } else if (json_is_object(node)) {
            shrink_object(self, node);
            for (void *key = json_object_iter(node); key; key = json_object_iter_next(node, key)) {
                json_array_append(queue, json_object_iter_value(key));
            }
        } else if (json_is_integer(node)) {
            shrink_integer(self, node);
        }
    }
    json_decref(queue);
}

void wfc_shrink(json_t *root, wfc_shrink_test *still_fails, void *context, uint32_t tries) {
    shrinker self = {root, still_fails, context, tries, true};
    while (self.shrunk) {
        self.shrunk = false;
        shrink_once(&self);
    }
}
