import java.util.Scanner;

public class Main {
    // returns the volume of a sphere
    public static double volume(double radius) {
        return 4.0 / 3 * Math.PI * Math.pow(radius, 3);
    }

    public static void main(String[] args) {
        Scanner stdin = new Scanner(System.in);
        System.out.print("Enter the radius of the ball: ");
        double r = stdin.nextDouble();
        System.out.printf("The volume is %.2f cubic cm.%n", volume(r));
    }
}
