//! The mistakes that students make in this exercise. The first six give another valid order.

use lab_kit::course::Mistake;

pub(super) const ALL: &[Mistake] = &[
    USES_QUEUE,
    INSERTS_AT_HEAD,
    SMALLEST_FIRST,
    STARTS_FALLING,
    ARCS_BY_NUMBER,
    PRINTS_WHEN_PUSHED,
    LOSES_REPEATED_ARCS,
    IGNORES_LOOPS,
    REVERSES_ARCS,
];

pub(super) const USES_QUEUE: Mistake = Mistake::new(
    "uses-queue",
    "You keep the vertices of in-degree 0 in a queue. That is valid, but this assignment requires \
     a stack, so that the vertex added last is output next.",
    "你用队列存放入度为 0 的顶点。所得的也是拓扑序列，但不符合本题的规定：\
     应使用栈，后进先出。",
);

pub(super) const INSERTS_AT_HEAD: Mistake = Mistake::new(
    "inserts-at-head",
    "You insert each arc at the head of its list, which reverses the list. That is valid, but this \
     assignment requires the input order, so insert at the tail.",
    "你用头插法建立邻接表，弧的次序与输入相反。所得的也是拓扑序列，但不符合本题的规定：\
     应改用尾插法，保持输入次序。",
);

pub(super) const SMALLEST_FIRST: Mistake = Mistake::new(
    "smallest-first",
    "You always output the smallest vertex of in-degree 0. That is valid, but this assignment \
     requires you to output the vertex on top of the stack.",
    "你每次都输出编号最小的入度为 0 的顶点。所得的也是拓扑序列，但不符合本题的规定：\
     应输出栈顶的顶点。",
);

pub(super) const STARTS_FALLING: Mistake = Mistake::new(
    "starts-falling",
    "At the start, you push the vertices of in-degree 0 from n down to 1. That is valid, but this \
     assignment requires ascending order, so that the largest is on top.",
    "开始时，你让入度为 0 的顶点按编号从大到小入栈。所得的也是拓扑序列，但不符合本题的规定：\
     应从小到大入栈，编号最大的在栈顶。",
);

pub(super) const ARCS_BY_NUMBER: Mistake = Mistake::new(
    "arcs-by-number",
    "You go through a vertex's successors in order of vertex number, as with an adjacency matrix. \
     That is valid, but this assignment requires adjacency lists that keep the arcs in input \
     order.",
    "你按编号从小到大处理邻接点，用邻接矩阵时就会如此。所得的也是拓扑序列，但不符合本题的规定：\
     应使用邻接表，按输入次序处理各条弧。",
);

pub(super) const PRINTS_WHEN_PUSHED: Mistake = Mistake::new(
    "prints-when-pushed",
    "You output a vertex when it is pushed. That is valid, but this assignment requires you to \
     output it when it is popped.",
    "你在顶点入栈时就把它输出了。所得的也是拓扑序列，但不符合本题的规定：应在出栈时输出。",
);

pub(super) const LOSES_REPEATED_ARCS: Mistake = Mistake::new(
    "loses-repeated-arcs",
    "Every copy of a repeated arc increases the in-degree, but your matrix stores the arc only \
     once, so that in-degree never reaches 0. Give every arc its own node in an adjacency list.",
    "重复的弧使入度增加了多次，邻接矩阵却只记下一条，入度因而减不到 0。\
     应使用邻接表，为每条弧建立一个结点。",
);

pub(super) const IGNORES_LOOPS: Mistake = Mistake::new(
    "ignores-loops",
    "You skip an arc from a vertex to itself. Such a self-loop is a cycle. It adds 1 to the \
     in-degree, so the vertex is blocked.",
    "你忽略了从顶点指向自身的弧。自环也是回路，同样要计入入度，该顶点不能输出。",
);

pub(super) const REVERSES_ARCS: Mistake = Mistake::new(
    "reverses-arcs",
    "You read each arc backwards. An arc goes from its first vertex to its second vertex. Store it \
     in the first vertex's list, and increase the in-degree of the second vertex.",
    "你把弧的方向弄反了。先输入的是起点，弧应插入起点的链表，入度加 1 的是终点。",
);
