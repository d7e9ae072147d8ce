/** A stack overflow, a race, exceptions and NaN, all in hot code. */
public class Hot {
    static int depth;
    static void dive() { depth++; dive(); }
    static long sum(int n) { return n == 0 ? 0 : n + sum(n - 1); }
    public static void main(String[] args) throws Exception {
        try { dive(); } catch (StackOverflowError e) { System.out.println(depth); }
        long[] total = new long[1];
        Runnable add = () -> { for (int i = 0; i < 300_000; i++) { long seen = total[0]; if (i % 3 > 0) seen += sum(i % 70); total[0] = seen; } };
        Thread other = new Thread(add);
        other.start();
        add.run();
        other.join();
        int[] cells = new int[100_000];
        try { for (int i = 0; ; i++) cells[i] = Integer.MIN_VALUE / (i % 2 == 0 ? -1 : i); }
        catch (RuntimeException e) { System.out.println(e + " " + e.getStackTrace()[0]); }
        double zero = 0, odd = 0;
        for (int i = 0; i < 100_000; i++) odd = zero / zero * i;
        System.out.println(total[0] + " " + sum(5000) + " " + Double.doubleToRawLongBits(odd) + " " + cells[99_998]);
    }
}
