/* Shortest routes on a campus, by Dijkstra's algorithm on an adjacency matrix. */
#include <stdio.h>

#define MAX_PLACES 30
/* Longer than any route, yet small enough that twice this fits in an int. */
#define FAR 1000000000

/* Places are numbered from 1, so index 0 is not used. */
static int places;
static char names[MAX_PLACES + 1][21];
/* The length of the shortest road between two places, or FAR if there is none. */
static int road[MAX_PLACES + 1][MAX_PLACES + 1];

static int read_roads(void) {
    int roads;
    if (scanf("%d %d", &places, &roads) != 2) return 0;
    for (int a = 1; a <= places; a++) {
        for (int b = 1; b <= places; b++) road[a][b] = FAR;
    }
    for (int i = 0; i < roads; i++) {
        int a, b, length;
        if (scanf("%d %d %d", &a, &b, &length) != 3) return 0;
        if (length < road[a][b]) road[a][b] = road[b][a] = length;
    }
    return 1;
}

static int read_names(void) {
    FILE *file = fopen("places.txt", "r");
    if (file == NULL) return 0;
    int count = 0;
    while (count < places && fscanf(file, "%20s", names[count + 1]) == 1) count++;
    fclose(file);
    return count == places;
}

/* Finds each place's distance from `source`, or FAR if there is no route. */
static void dijkstra(int source, int distance[]) {
    int is_settled[MAX_PLACES + 1] = {0};
    for (int place = 1; place <= places; place++) distance[place] = FAR;
    distance[source] = 0;

    for (int round = 0; round < places; round++) {
        int nearest = 0;
        for (int place = 1; place <= places; place++) {
            if (!is_settled[place] && (nearest == 0 || distance[place] < distance[nearest])) {
                nearest = place;
            }
        }
        /* No length is negative, so a way through a farther place cannot be shorter. */
        is_settled[nearest] = 1;
        for (int place = 1; place <= places; place++) {
            int through_nearest = distance[nearest] + road[nearest][place];
            if (through_nearest < distance[place]) distance[place] = through_nearest;
        }
    }
}

static void print_route(int start, int goal) {
    /* With the distances to the goal, each step can go to the lowest place on a shortest route. */
    int to_goal[MAX_PLACES + 1];
    dijkstra(goal, to_goal);
    if (to_goal[start] == FAR) {
        printf("No route\n");
        return;
    }
    printf("%d: %s", to_goal[start], names[start]);
    int here = start;
    while (here != goal) {
        int next = 1;
        while (road[here][next] + to_goal[next] != to_goal[here]) next++;
        printf(" -> %s", names[next]);
        here = next;
    }
    printf("\n");
}

int main(void) {
    int queries;
    if (!read_roads() || !read_names() || scanf("%d", &queries) != 1) return 1;
    for (int i = 0; i < queries; i++) {
        int start, goal;
        if (scanf("%d %d", &start, &goal) != 2) return 1;
        print_route(start, goal);
    }
    return 0;
}
