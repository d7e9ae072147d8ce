import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("Test 1: ");
        int t1 = input.nextInt();
        System.out.print("Test 2: ");
        int t2 = input.nextInt();
        System.out.print("Test 3: ");
        int t3 = input.nextInt();

        double average = (t1 + t2 + t3) / 3.0;

        System.out.printf("Your average is %.2f\n", average);
    }
}
