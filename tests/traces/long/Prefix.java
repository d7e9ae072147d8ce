/** Seconds of work before the part that is being edited. */
public class Prefix {
    static long prepare() {
        long state = 1;
        for (int i = 0; i < 50_000_000; i++) state += (long) (i % 7.3);
        return state;
    }

    static void report(long state) {
        long tag = 1;
        System.out.println("tag " + tag + ", state " + state);
    }

    public static void main(String[] args) {
        report(prepare());
    }
}
