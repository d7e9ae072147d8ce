import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		System.out.println("How many days?");
		int days = sc.nextInt();
		int[] temps = new int[days];
		System.out.println("Enter the temperatures:");
		for (int i = 0; i < days; i++) {
			temps[i] = sc.nextInt();
		}

		int lowest = 0;
		for (int i = 0; i < temps.length; i++) {
			if (temps[i] < lowest) {
				lowest = temps[i];
			}
		}
		System.out.println("Lowest temperature: " + lowest);
	}
}
