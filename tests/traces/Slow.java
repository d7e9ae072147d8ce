public class Slow {
    int base = 1;

    static int prepare() {
        int sum = 0;
        for (int i = 0; i < 1_000_000; i++) sum += i % 3;
        System.out.println("prepared");
        return sum;
    }

    int scale(int n) {
        int result = n * base + 1;
        return result;
    }

    public static void main(String[] args) {
        Slow slow = new Slow();
        int n = prepare() % 10;
        System.out.println(slow.scale(n));
    }
}
