import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int min = 0;
        int max = Integer.MIN_VALUE;
        for (int i = 0; i < n; i++) {
            int v = sc.nextInt();
            if (v < min) min = v;
            if (v > max) max = v;
        }
        System.out.println("Min " + min);
        System.out.println("Max " + max);
        System.out.println("Range " + (min - max));
    }
}
