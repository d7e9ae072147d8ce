import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        String bits = "";
        if (n == 0) {
            bits = "0";
        }
        while (n > 0) {
            bits = (n % 2) + bits;
            n /= 2;
        }
        System.out.println(bits);
    }
}
