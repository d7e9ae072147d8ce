import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Is it raining? (true/false) ");
        boolean raining = keyboard.nextBoolean();
        System.out.print("Temperature: ");
        int temp = keyboard.nextInt();

        if (raining = true) {
            System.out.println("Take an umbrella.");
        } else {
            System.out.println("Leave the umbrella at home.");
        }
        if (temp < 10) {
            System.out.println("Wear a coat.");
        }
    }
}
