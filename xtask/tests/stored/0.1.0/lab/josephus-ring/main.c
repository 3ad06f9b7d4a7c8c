/*
 * 约瑟夫环。题目说明见 README.md；以下各步可用 cardlab hint 查看提示：
 *   1. 在环的末尾插入结点
 *   2. 沿环后移
 *   3. 从环中删除结点
 *   4. 报数，让一人出列
 *   5. 反复报数，直到全部出列
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef char Word[16];

/* TODO：在这里定义数据结构及其操作。 */

/* 菜单和提示语写在这里。带参数 play 运行时才会执行，不参与自动评分。 */
static void play(void) {
    puts("TODO");
}

int main(int argc, char *argv[]) {
    int i;
    if (argc > 1 && strcmp(argv[1], "play") == 0) {
        play();
        return 0;
    }

    int people, first_count;
    if (scanf("%d %d", &people, &first_count) != 2) return 1;
    int *passwords = (int *)malloc(people * sizeof(int));
    for (i = 0; i < people; i++) {
        if (scanf("%d", &passwords[i]) != 1) return 1;
    }

    int *next = (int *)malloc(people * sizeof(int));
    int before = people - 1, count = first_count, left;
    for (i = 0; i < people; i++) next[i] = (i + 1) % people;
    for (left = people; left > 0; left--) {
        for (i = (count - 1) % left; i > 0; i--) before = next[before];
        int leaver = next[before];
        printf("%d%c", leaver + 1, left > 1 ? ' ' : '\n');
        count = passwords[leaver];
        next[before] = next[leaver];
    }
    free(next);

    free(passwords);
    return 0;
}
