/* Broken on purpose: it shows a menu, over and over. */
#include <stdio.h>

int main(void) {
    int choice = 0;
    while (choice != -1) {
        printf("1. 开始游戏\n2. 查看规则\n请选择（-1 退出）：");
        scanf("%d", &choice);
    }
}
