import java.util.Scanner;

public class Main {
	public static void main(String[] args){
		Scanner sc = new Scanner(System.in);
		int n = sc.nextInt();
		int first = -1, second = -1;
		for(int i = 0; i < n; i++){
			int x = sc.nextInt();
			if(x > first){
				second = first;
				first = x;
			} else if(x > second){
				second = x;
			}
		}
		System.out.println("Runner-up: " + second);
	}
}
