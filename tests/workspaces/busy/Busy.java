import java.util.HashSet;
import java.util.Random;
import java.util.Set;

/** Does what could most easily differ between hosts: races, garbage, identity hashes, randomness and floating point. */
public class Busy {
    static int racy;

    public static void main(String[] args) throws Exception {
        Runnable count = () -> {
            for (int i = 0; i < 300_000; i++) {
                racy = new int[] {racy, i, i, i, i, i, i, i, i, i, i, i, i, i, i, i}[0] + 1;
            }
        };
        Thread other = Thread.ofPlatform().start(count);
        count.run();
        other.join();
        Set<Object> objects = new HashSet<>();
        for (int i = 0; i < 5; i++) {
            objects.add(new Object());
        }
        double zero = args.length;
        System.out.println(racy + " " + objects + " " + new Random().nextLong() + " " + System.currentTimeMillis());
        System.out.println(Math.sin(racy) + " " + Math.pow(1.1, 77.7) + " " + Double.doubleToRawLongBits(zero / zero));
    }
}
