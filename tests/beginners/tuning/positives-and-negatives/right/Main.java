import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int pos = 0, neg = 0;
        int n = sc.nextInt();
        for (int i = 0; i < n; i++) {
            int x = sc.nextInt();
            if (x > 0) {
                pos++;
            } else if (x < 0) {
                neg++;
            }
        }
        System.out.println("positive: " + pos);
        System.out.println("negative: " + neg);
    }
}
