import java.util.Scanner;

public class Main {
	public static void main(String[] args) {
		Scanner reader = new Scanner(System.in);
		System.out.print("Total seconds: ");
		int total = reader.nextInt();

		int hours = total / 3600;
		int minutes = total % 3600 / 60;
		int seconds = total % 60;

		System.out.printf("%d:%02d:%02d%n", hours, minutes, seconds);
	}
}
