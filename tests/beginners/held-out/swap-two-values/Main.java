import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("a = ");
        int a = sc.nextInt();
        System.out.print("b = ");
        int b = sc.nextInt();

        // swap them
        int temp = a;
        a = b;
        b = a;

        System.out.println("After swapping: a = " + a + ", b = " + b);
    }
}
