import java.util.List;

/** A long run in which each call knows how many like it have come before. Its two threads run the same methods. */
public class Counts {
    static int leaf(int like) {
        if (like % 5003 == 17) throw new IllegalStateException();
        return like & 3;
    }

    static long walk(int like, int depth) {
        long sum = 0;
        int walks = 0;
        for (int round = 0; round < 9000 - 2000 * depth; round++) {
            try {
                sum += leaf(round);
            } catch (IllegalStateException e) {
                List.of(1, 2).forEach(it -> Math.abs(it));
            }
            if (depth < 3 && round % 1400 == 700) sum += walk(walks++, depth + 1);
        }
        return sum;
    }

    public static void main(String[] args) throws InterruptedException {
        Thread other = new Thread(() -> walk(0, 0));
        other.start();
        long sum = 0;
        for (int round = 0; round < 3; round++) {
            sum += walk(round, 0);
        }
        other.join();
        System.out.println(sum);
    }
}
