import java.util.LinkedList;
import java.util.List;
import java.util.Scanner;
import java.util.StringJoiner;

/** Right, but with the library's list, and with no topic in its name. */
public final class Main {
    private Main() {}

    /**
     * Reads the ring, and prints the order in which people leave it.
     *
     * @param args not used
     */
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int people = input.nextInt();
        int count = input.nextInt();
        List<int[]> ring = new LinkedList<>();
        for (int number = 1; number <= people; number++) {
            ring.add(new int[] {number, input.nextInt()});
        }
        StringJoiner order = new StringJoiner(" ");
        int index = 0;
        while (!ring.isEmpty()) {
            index = (index + count - 1) % ring.size();
            int[] leaving = ring.remove(index);
            order.add(String.valueOf(leaving[0]));
            count = leaving[1];
        }
        System.out.println(order);
    }
}
