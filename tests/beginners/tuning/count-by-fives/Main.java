public class Main {

    public static void main(String[] args) {
        int total = 0;
        // 50, 45, 40 ... 5
        for (int n = 50; n > 0; n += 5) {
            System.out.println(n);
            total += n;
        }
        System.out.println("Total: " + total);
    }

}
