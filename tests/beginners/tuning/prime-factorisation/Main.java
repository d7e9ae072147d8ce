import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Number to factorise: ");
        int n = sc.nextInt();
        System.out.print("Prime factors:");
        int count = 0;
        for (int f = 2; f <= n; f++) {
            if (n % f == 0) {
                System.out.print(" " + f);
                n /= f;
            }
        }
        System.out.println();
        System.out.println("There are " + count + " of them");
    }
}
