/* Stand-ins for io.h, direct.h and sys/timeb.h of Windows. They are used only on other systems. */
#include <glob.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define stand_in__access access
#define stand_in__chdir chdir
#define stand_in__getcwd getcwd
#define stand_in__getpid getpid
#define stand_in__fileno fileno
#define stand_in__isatty isatty
#define stand_in__rmdir rmdir
#define stand_in__unlink unlink
#define stand_in__stat stat
#define stand_in__mkdir(path) mkdir(path, 0777)
#define stand_in__setmode(file, mode) 0
#define stand_in__timeb timeb
#define stand_in__ftime ftime
#define stand_in__MAX_PATH 260
#define stand_in__A_SUBDIR 0x10

struct stand_in__finddata_t {
    unsigned attrib;
    time_t time_create, time_access, time_write;
    unsigned long size;
    char name[260];
};

typedef struct {
    glob_t paths;
    size_t next;
} cardlab_Search;

/* A handle is an index, since programs keep it in an int. */
#define CARDLAB_MOST_SEARCHES 64
static inline cardlab_Search *cardlab_search(intptr_t handle) {
    static cardlab_Search searches[CARDLAB_MOST_SEARCHES];
    return handle >= 0 && handle < CARDLAB_MOST_SEARCHES ? &searches[handle] : NULL;
}

static inline int stand_in__findnext(intptr_t handle, struct stand_in__finddata_t *found) {
    cardlab_Search *search = cardlab_search(handle);
    while (search != NULL && search->next < search->paths.gl_pathc) {
        const char *path = search->paths.gl_pathv[search->next++], *slash = strrchr(path, '/');
        struct stat facts;
        if (stat(path, &facts) == 0) {
            found->attrib = S_ISDIR(facts.st_mode) ? stand_in__A_SUBDIR : 0;
            found->time_create = found->time_access = found->time_write = facts.st_mtime;
            found->size = (unsigned long)facts.st_size;
            snprintf(found->name, sizeof found->name, "%s", slash != NULL ? slash + 1 : path);
            return 0;
        }
    }
    return -1;
}

static inline int stand_in__findclose(intptr_t handle) {
    cardlab_Search *search = cardlab_search(handle);
    if (search == NULL || search->next == 0) {
        return -1;
    }
    globfree(&search->paths);
    memset(search, 0, sizeof *search);
    return 0;
}

static inline intptr_t stand_in__findfirst(const char *pattern, struct stand_in__finddata_t *found) {
    char path[1024];
    snprintf(path, sizeof path, "%s", pattern);
    for (char *at = strchr(path, '\\'); at != NULL; at = strchr(at, '\\')) {
        *at = '/';
    }
    intptr_t handle = 0;
    while (handle < CARDLAB_MOST_SEARCHES && cardlab_search(handle)->next > 0) {
        handle++;
    }
    cardlab_Search *search = cardlab_search(handle);
    if (search == NULL || glob(path, 0, NULL, &search->paths) != 0) {
        return -1;
    }
    return stand_in__findnext(handle, found) == 0 ? handle : -1;
}
