<?php
/**
 * The block, the shortcode and pasted links. All three give the same element, which is the same for every reader.
 *
 * @package Slideboard
 */

namespace Slideboard;

defined( 'ABSPATH' ) || exit;

/** Registers the three ways to add the puzzle, and the files that they need. */
function register_puzzle(): void {
	wp_register_style( 'slideboard', plugins_url( 'view.css', PLUGIN_FILE ), array(), VERSION );
	wp_register_script( 'slideboard', plugins_url( 'view.js', PLUGIN_FILE ), array(), VERSION, true );
	wp_register_script( 'slideboard-editor', plugins_url( 'editor.js', PLUGIN_FILE ), array( 'wp-block-editor', 'wp-blocks', 'wp-components', 'wp-element', 'wp-i18n' ), VERSION, true );
	wp_set_script_translations( 'slideboard-editor', 'slideboard' );

	register_block_type( dirname( PLUGIN_FILE ), array( 'render_callback' => __NAMESPACE__ . '\render_block' ) );
	add_shortcode( 'slideboard', __NAMESPACE__ . '\render_shortcode' );

	$host = preg_replace( '~^https?://~', '', settings()['address'] );
	if ( '' !== $host ) {
		wp_embed_register_handler( 'slideboard', '~^https?://' . preg_quote( $host, '~' ) . '/(play|embed)/?([?#].*)?$~i', __NAMESPACE__ . '\render_link' );
	}
}

/**
 * Renders the block.
 *
 * @param array $attributes The block's attributes.
 */
function render_block( array $attributes ): string {
	return '<div ' . get_block_wrapper_attributes() . '>' . render_shortcode( $attributes ) . '</div>';
}

/**
 * Renders `[slideboard]`, by default in the edition of the settings.
 *
 * @param array|string $attributes The shortcode's attributes. Before WordPress 6.5, an empty string stands for none.
 */
function render_shortcode( $attributes ): string {
	$options = array_filter( (array) $attributes );
	// WordPress lists an attribute that has no value under a number.
	if ( in_array( 'numbers', array_filter( $options, 'is_int', ARRAY_FILTER_USE_KEY ), true ) ) {
		$options['numbers'] = 'true';
	}
	return render_puzzle( $options + array( 'edition' => settings()['edition'] ) );
}

/**
 * Renders a pasted link as the puzzle that it leads to.
 *
 * @param array $matches The link comes first.
 */
function render_link( array $matches ): string {
	wp_parse_str( (string) wp_parse_url( wp_specialchars_decode( $matches[0] ), PHP_URL_QUERY ), $options );
	return render_puzzle( $options );
}

/**
 * The attributes that an author may set. They are those that a /play link takes.
 *
 * @param array $options What the author wrote.
 */
function sanitize_options( array $options ): array {
	$options    = array_map( 'strval', array_filter( $options, 'is_scalar' ) );
	$attributes = array();
	foreach ( array( 'edition', 'league', 'difficulty', 'theme', 'lang' ) as $name ) {
		$attributes[ $name ] = sanitize_key( $options[ $name ] ?? '' );
	}
	$attributes['image']   = esc_url_raw( wp_specialchars_decode( $options['image'] ?? '' ), array( 'http', 'https' ) );
	$attributes['numbers'] = in_array( strtolower( $options['numbers'] ?? 'false' ), array( '', 'true', '1' ), true ) ? 'true' : '';
	return array_filter( $attributes );
}

/**
 * The element. It holds a link, for feeds and wherever else its script does not run.
 *
 * @param array $options What the author wrote.
 */
function render_puzzle( array $options ): string {
	$settings = settings();
	if ( '' === $settings['address'] ) {
		return current_user_can( 'edit_posts' ) ? '<p>' . esc_html__( 'The puzzle appears here once an administrator has entered its address under Settings → Slideboard.', 'slideboard' ) . '</p>' : '';
	}
	wp_enqueue_style( 'slideboard' );
	wp_enqueue_script( 'slideboard' );

	$attributes        = sanitize_options( $options );
	$link              = add_query_arg( rawurlencode_deep( $attributes ), $settings['address'] . '/play' );
	$attributes['api'] = $settings['address'];
	$notes             = '';
	if ( ranks_members() && ( $attributes['edition'] ?? '' ) === $settings['edition'] && ! is_feed() ) {
		$attributes['data-token-url'] = admin_url( 'admin-ajax.php?action=slideboard_token' );
		$notes                        = render_notes();
	}

	$written = '';
	foreach ( $attributes as $name => $value ) {
		$written .= sprintf( ' %s="%s"', $name, esc_attr( $value ) );
	}
	return sprintf(
		'<div class="slideboard"><slideboard-daily%s><a href="%s">%s</a></slideboard-daily>%s</div>',
		$written,
		esc_url( $link ),
		esc_html__( 'Play today’s puzzle', 'slideboard' ),
		$notes
	);
}

/** The lines under the puzzle, of which the script shows the one that applies. They are inline, for wpautop's sake. */
function render_notes(): string {
	$page = in_the_loop() || is_singular() ? get_permalink() : home_url( '/' );
	return sprintf(
		'<span class="slideboard-notes" role="status"><a data-status="visitor" href="%s" hidden>%s</a><a data-status="unnamed" href="%s" hidden>%s</a><span data-status="failed" hidden>%s <button type="button">%s</button></span></span>',
		esc_url( wp_login_url( $page ) ),
		esc_html__( 'Log in to be ranked under your name', 'slideboard' ),
		esc_url( admin_url( 'profile.php#nickname' ) ),
		esc_html__( 'Choose a nickname for the rankings', 'slideboard' ),
		esc_html__( 'Your login could not be checked.', 'slideboard' ),
		esc_html__( 'Try again', 'slideboard' )
	);
}
