<?php
/**
 * The plugin's one option: the server's address, an edition and its signing secret.
 *
 * @package Slideboard
 */

namespace Slideboard;

defined( 'ABSPATH' ) || exit;

const OPTION      = 'slideboard_settings';
const NO_SETTINGS = array(
	'address' => '',
	'edition' => '',
	'secret'  => '',
);

/** The settings as the database has them. */
function stored_settings(): array {
	return wp_parse_args( get_option( OPTION ), NO_SETTINGS );
}

/** The settings in force. A secret in wp-config.php wins over a stored one. */
function settings(): array {
	$settings = stored_settings();
	if ( defined( 'SLIDEBOARD_SECRET' ) ) {
		$settings['secret'] = (string) SLIDEBOARD_SECRET;
	}
	return $settings;
}

/** Pages run a script from the address, and a site's own administrator on a network may not add scripts. */
function settings_capability(): string {
	return is_multisite() ? 'manage_network_options' : 'manage_options';
}

/** Registers the option, so that options.php checks the form's nonce and the capability. */
function register_settings(): void {
	register_setting(
		'slideboard',
		OPTION,
		array(
			'type'              => 'array',
			'sanitize_callback' => __NAMESPACE__ . '\sanitize_settings',
		)
	);
}

/**
 * The origin of any page of the server, or null if the text is no web address.
 *
 * @param string $typed An address, with or without its scheme.
 */
function origin_of( string $typed ): ?string {
	$address = false === strpos( $typed, '://' ) ? "https://$typed" : $typed;
	return preg_match( '~^https?://[a-z\d][a-z\d.-]*(:\d{1,5})?(?=[/?#]|$)~i', $address, $found ) ? strtolower( $found[0] ) : null;
}

/**
 * Takes each field that is right. A wrong one is reported, and keeps its old value.
 *
 * @param mixed $input The form's fields.
 */
function sanitize_settings( $input ): array {
	$input    = array_map( 'sanitize_text_field', wp_parse_args( $input, NO_SETTINGS ) );
	$settings = stored_settings();

	$address = '' === $input['address'] ? '' : origin_of( $input['address'] );
	if ( null === $address ) {
		/* translators: %s: what was typed. */
		add_settings_error( OPTION, 'address', esc_html( sprintf( __( '“%s” is not a web address, so the address was not changed.', 'slideboard' ), $input['address'] ) ) );
	} else {
		$settings['address'] = $address;
	}

	if ( preg_match( '/^([a-z][a-z\d-]{0,30}[a-z\d])?$/i', $input['edition'] ) ) {
		$settings['edition'] = strtolower( $input['edition'] );
	} else {
		/* translators: %s: what was typed. */
		add_settings_error( OPTION, 'edition', esc_html( sprintf( __( '“%s” is not an edition’s id, so the edition was not changed. An id has 2 to 32 letters, digits and hyphens.', 'slideboard' ), $input['edition'] ) ) );
	}

	// The form never shows the secret, so an empty field keeps it.
	if ( '' !== $input['secret'] || ! empty( $input['remove_secret'] ) ) {
		$settings['secret'] = $input['secret'];
	}
	return $settings;
}
